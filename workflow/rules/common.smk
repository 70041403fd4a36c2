import sys
from pathlib import Path

from spatialrep.config.study import load_study
from spatialrep.config.yaml_files import checked_yaml
from spatialrep.core import temperatures
from spatialrep.core.errors import InputError
from spatialrep.pipeline import catalogue, figure_seals, journal, rescue
from spatialrep.pipeline.console import show_only_progress
from spatialrep.pipeline.entries import TRIALS, Plot
from spatialrep.pipeline.fingerprint import contents, fingerprint
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.wiring import caption_file, needs_of, study_outputs
from spatialrep.querying.lifetime import announce_workflow
from spatialrep.querying.preflight import check_models

try:
    for path in workflow.configfiles:
        checked_yaml(Path(path))
    study = load_study(config)
    price_warnings = check_models(study)
except InputError as error:
    sys.exit(str(error))

plan = Plan(study)
announce_workflow()

ENVIRONMENT = "../envs/spatialrep.yaml"
HOME = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent
TASK_RUNS = "results/replies/{model}/task_runs.json"
LISTINGS = expand(TASK_RUNS, model=plan.folders("replies"))


wildcard_constraints:
    model="[^/]+",
    temperature=temperatures.PATTERN,
    folder="(?:[^/]+/)?",


def code(script, *modules):
    return fingerprint(HOME / "scripts" / f"{script}.py", *modules)


def catalogued_files(_):
    for name in plan.folders("replies"):
        checkpoints.read_replies.get(model=name)
    return listed_files()


def listed_files():
    return [p for each in study_outputs(plan.task_runs(LISTINGS)) for p in each.paths]


def begin_run():
    journal.begin()
    if not workflow.output_settings.verbose:
        show_only_progress(logger)
    warnings = [f"WARNING: {warning}" for warning in price_warnings]
    if copy := rescue.rescue_edited_sheet():
        warnings.append(f"{rescue.SHEET} was edited, so a copy is kept as {copy}.")
    for warning in warnings:
        logger.warning(warning)
        journal.note(message=warning)


def end_run(succeeded):
    if succeeded and all(Path(listing).exists() for listing in LISTINGS):
        figure_seals.remove_stale(listed_files())
    has_report = any(job.rule.name == "write_report" for job in workflow.dag.jobs)
    logger.info(journal.summary(succeeded and has_report))
