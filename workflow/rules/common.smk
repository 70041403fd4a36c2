import sys
from pathlib import Path

from pydantic_core import to_jsonable_python

from spatialrep.config.study import load_study
from spatialrep.config.yaml_files import checked_yaml
from spatialrep.core import temperatures
from spatialrep.core.errors import InputError
from spatialrep.pipeline import journal, private, written
from spatialrep.pipeline.captions import Captions
from spatialrep.pipeline.fingerprint import contents, fingerprint
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.preflight import check_models
from spatialrep.pipeline.runs import FIGURES, Run, figure_files, read_runs
from spatialrep.querying.lifetime import announce_workflow

try:
    for path in workflow.configfiles:
        checked_yaml(Path(path))
    study = load_study(config)
    early_warnings = check_models(study)
except InputError as error:
    sys.exit(str(error))

plan = Plan(study)
announce_workflow()

ENVIRONMENT = "../envs/spatialrep.yaml"
HOME = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent
CAPTIONS_FILE = HOME / "report/captions.yaml"
CAPTIONS = Captions(CAPTIONS_FILE)
PEOPLES_MAPS = [each.file for each in plan.baseline_entries if each.file]
PARTICIPANTS_FILES = [each.trials for each in study.baselines if each.trials]
PARTICIPANTS = ["private/participants.parquet"] * plan.has_participants
# With this in place of the study's runs, a figure's path keeps its wildcards.
ANY_RUN = [Run("{folder}", "{temperature}", "any")]


wildcard_constraints:
    model="[^/]+",
    condition="[^/]+",
    folder="([^/]+/)?" if plan.folders("replies") else "(?!)",
    temperature=temperatures.PATTERN,


def code(script):
    """A hash of a script and of what it imports, whose change Snakemake would not notice."""
    return fingerprint(HOME / "scripts" / f"{script}.py")


def plain(setting):
    """A setting as data that Snakemake can compare between runs, and whose braces stay text."""
    return lambda _: to_jsonable_python(setting)


def captioned(paths):
    """Outputs, marked for `snakemake --report` with their captions from report/captions.yaml."""
    if not isinstance(paths, str):
        return [captioned(path) for path in paths]
    if paths.endswith((".pdf", ".md")):
        return paths
    category = "Figures" if paths.endswith(".png") else "Tables"
    return report(paths, caption=CAPTIONS.file_of(paths), category=category)


def condition_of(wildcards):
    return study.condition(wildcards.condition).model_dump(mode="json")


def prompts_of(wildcards):
    names = plan.conditions_at(wildcards.model, wildcards.temperature)
    return [f"results/prompts/{name}.jsonl" for name in names]


def weight_stamps(wildcards):
    """As inputs, older files would rerun nothing, and hashing them would slow every run."""
    stats = {path.name: path.stat() for path in plan.model(wildcards.model).files()}
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in stats.items()}


def all_tables(_):
    outputs = (str(path) for rule in workflow.rules for path in rule.output)
    return [
        path
        for path in outputs
        if path.startswith("results/tables/") and path.endswith(".csv")
    ]


def runs_files():
    return [f"results/replies/{model}/runs.json" for model in plan.folders("replies")]


def figures_of_conditions(_):
    for model in plan.folders("replies"):
        checkpoints.read_replies.get(model=model)
    return figures_for([*plan.runs, *read_runs(runs_files())])


def figures_for(runs):
    return [
        *figure_files(FINDINGS, runs),
        *figure_files([*TERM_SHARES, *TERM_MAPS], runs, "generation"),
        *figure_files(RATING_MAPS, runs, "rating"),
        *figure_files(NEXT_WORD_MAPS, runs, "next_word"),
        *figure_files(PARAPHRASES, runs, "paraphrases"),
    ]


def begin_run():
    journal.begin()
    if not workflow.output_settings.verbose:
        journal.show_only_progress(logger)
    private.prepare(plan.has_participants)
    for text in (*early_warnings, *private.keep_edited_sheets()):
        warning = f"WARNING: {text}"
        logger.warning(warning)
        journal.note(message=warning)


def end_run(succeeded):
    if succeeded and all(Path(path).exists() for path in runs_files()):
        wanted = figures_for([*plan.runs, *read_runs(runs_files())])
        written.remove_unwanted(
            FIGURES, [*wanted, *rules.write_report.input.figures_of_the_study]
        )
    has_report = any(job.rule.name == "write_report" for job in workflow.dag.jobs)
    logger.info(journal.summary(succeeded and has_report))
