import sys
from pathlib import Path

from spatialrep.config.study import load_study
from spatialrep.config.yaml_files import checked_yaml
from spatialrep.core import temperatures
from spatialrep.core.errors import InputError
from spatialrep.pipeline import journal, private, written
from spatialrep.pipeline.console import show_only_progress
from spatialrep.pipeline.entries import FIGURES, PARTICIPANTS, TRIALS, Plot
from spatialrep.pipeline.fingerprint import contents, fingerprint
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.wiring import caption_file, needs_of, study_jobs
from spatialrep.querying.lifetime import announce_workflow
from spatialrep.pipeline.preflight import check_models

try:
    for path in workflow.configfiles:
        checked_yaml(Path(path))
    study = load_study(config)
    early_warnings = check_models(study)
    plan = Plan(study)
    JOBS = study_jobs(plan.task_runs)
except InputError as error:
    sys.exit(str(error))

announce_workflow()

ENVIRONMENT = "../envs/spatialrep.yaml"
HOME = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent
CATALOGUED = [path for job in JOBS.values() for each in job for path in each.paths]


wildcard_constraints:
    model="[^/]+",
    temperature=temperatures.PATTERN,


def code(script, *modules):
    return fingerprint(HOME / "scripts" / f"{script}.py", *modules)


def scheduled_conditions(wildcards):
    """As pairs, because their order is that of the trials."""
    names = plan.conditions_at(wildcards.model, wildcards.temperature)
    return [list(pair) for pair in plan.conditions(names).items()]


def weight_stamps(wildcards):
    """As inputs, older files would rerun nothing, and hashing them would slow every run."""
    stats = {path.name: path.stat() for path in plan.model(wildcards.model).files()}
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in stats.items()}


def begin_run():
    journal.begin()
    if not workflow.output_settings.verbose:
        show_only_progress(logger)
    private.prepare()
    for text in (*early_warnings, *private.keep_edited_sheets()):
        warning = f"WARNING: {text}"
        logger.warning(warning)
        journal.note(message=warning)


def end_run(succeeded):
    if succeeded:
        written.remove_unwanted(Path(FIGURES), CATALOGUED)
    has_report = any(job.rule.name == "write_report" for job in workflow.dag.jobs)
    logger.info(journal.summary(succeeded and has_report))
