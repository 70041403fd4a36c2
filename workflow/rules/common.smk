import shutil
import sys
from pathlib import Path

from pydantic_core import to_jsonable_python

from spatialrep.config.study import load_study
from spatialrep.config.yaml_files import checked_yaml
from spatialrep.core import temperatures
from spatialrep.core.errors import InputError
from spatialrep.pipeline import journal, private, written
from spatialrep.pipeline.captions import Captions
from spatialrep.pipeline.figure_files import DRAWN, FIGURES, drawn_in, files_of
from spatialrep.pipeline.fingerprint import contents, fingerprint
from spatialrep.pipeline.leftovers import find_leftovers
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.preflight import check_hypotheses, check_models
from spatialrep.pipeline.state import STATE
from spatialrep.querying.lifetime import announce_workflow

try:
    for path in workflow.configfiles:
        checked_yaml(Path(path))
    study = load_study(config)
    check_hypotheses(study)
    early_warnings = check_models(study)
except InputError as error:
    sys.exit(str(error))

plan = Plan(study)
announce_workflow()

ENVIRONMENT = "../envs/spatialrep.yaml"
HOME = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent
CAPTIONS_FILE = HOME / "report/captions.yaml"
CAPTIONS = Captions(CAPTIONS_FILE)
PEOPLES_MAPS = [entry.file for entry in plan.baseline_entries if entry.file]
PARTICIPANTS_FILES = [path for entry in study.baselines for path in entry.trial_files]
PARTICIPANTS = "private/participants.parquet"
LEFTOVERS = find_leftovers(plan)
# It lasts for one run, so that the next one removes whatever is left over by then.
LEFTOVERS_REMOVED = f"{STATE}/leftovers_removed"
# Snakemake notices a changed setting only by its own records, and without them would keep stale
# results. This file is as old as those records. Each rule that can be the first to run reads it.
RECORDS_BEGAN = Path(".snakemake/records_began")
if not RECORDS_BEGAN.exists():
    RECORDS_BEGAN.parent.mkdir(exist_ok=True)
    RECORDS_BEGAN.touch()
# By how much they need. A figure is sought in this order, so that the stimuli ask no model.
PLOTS = ["plot_design", "plot_term_maps", "plot_rating_maps", "plot_statistics"]
if study.hypotheses:
    PLOTS.insert(1, "plot_hypotheses")


wildcard_constraints:
    model="[^/]+",
    condition="[^/]+",
    temperature=temperatures.PATTERN,


def source_hash(script):
    """A hash of a script and of what it imports, whose change Snakemake would not notice."""
    return fingerprint(HOME / "scripts" / f"{script}.py")


def as_data(setting):
    """A setting as data that Snakemake can compare between runs, and whose braces stay text."""
    return lambda _: to_jsonable_python(setting)


def if_participants(path):
    """A file that only a study with participants has, as a list of one file or of none."""
    return [path] if plan.has_participants else []


def captioned(path):
    """A table, marked for `snakemake --report` with its caption from report/captions.yaml."""
    return report(path, caption=CAPTIONS.file_of(path), category="Tables")


def condition_of(wildcards):
    return study.condition(wildcards.condition).model_dump(mode="json")


def prompts_of(wildcards):
    names = plan.conditions_at(wildcards.model, wildcards.temperature)
    return [f"results/prompts/{name}.jsonl" for name in names]


def weight_stamps(wildcards):
    """The size and date of each file of a local model, so that other weights rerun its jobs.

    As inputs, older files would rerun nothing, and hashing them would slow every run.
    """
    stats = {path.name: path.stat() for path in plan.model(wildcards.model).files()}
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in stats.items()}


def all_tables(_):
    """Every CSV file that some rule writes to results/tables/."""
    outputs = (str(path) for rule in workflow.rules for path in rule.output)
    return [
        path
        for path in outputs
        if path.startswith("results/tables/") and path.endswith(".csv")
    ]


def drawings():
    """The archives that the figures are drawn into."""
    return [getattr(rules, name).output[0] for name in PLOTS]


def finished_drawing(name):
    """A checkpoint's archive. Asking for it makes Snakemake run that checkpoint first."""
    return getattr(checkpoints, name).get().output[0]


def drawing_of(wildcards):
    """The archive that has a figure."""
    for name in PLOTS:
        archive = finished_drawing(name)
        if wildcards.figure in drawn_in([archive]):
            return archive
    sys.exit(f"There is no figure {wildcards.figure}, or it has nothing to show.")


def all_figures(_):
    return files_of(drawn_in([finished_drawing(name) for name in PLOTS]))


def begin_run():
    journal.begin()
    for folder in ".snakemake/figures", ".snakemake/captions":  # of earlier releases
        shutil.rmtree(folder, ignore_errors=True)
    if not workflow.output_settings.verbose:
        journal.show_only_progress(logger)
    if plan.has_participants:
        private.make_folder()
    for text in (*early_warnings, *private.keep_edited_sheets()):
        warning = f"WARNING: {text}"
        logger.warning(warning)
        journal.note(message=warning)


def end_run(succeeded):
    Path(LEFTOVERS_REMOVED).unlink(missing_ok=True)
    has_drawn = set(PLOTS) <= {job.rule.name for job in workflow.dag.jobs}
    if succeeded and has_drawn:
        written.remove_unwanted(FIGURES, files_of(drawn_in(drawings())))
    has_report = any(job.rule.name == "write_report" for job in workflow.dag.jobs)
    logger.info(journal.summary(succeeded and has_report))
