import sys
from pathlib import Path

from spatialrep.pipeline import figure_files
from spatialrep.pipeline import figure_seals
from spatialrep.core import temperatures
from spatialrep.core.errors import InputError
from spatialrep.pipeline.fingerprint import contents, fingerprint
from spatialrep.pipeline.plan import Plan
from spatialrep.querying.lifetime import announce_workflow
from spatialrep.querying.preflight import check_models
from spatialrep.pipeline import rescue
from spatialrep.config.study import load_study
from spatialrep.config.yaml_files import checked_yaml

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
CAPTIONS = HOME / "report"
TASK_RUNS = "results/replies/{model}/task_runs.json"
TABLES = [
    *("maps", "validity", "diff_norm", "congruence", "paper_check", "effects"),
    *("grid_reading", "contrasts", "baselines", "coding", "agreement", "usage"),
]


wildcard_constraints:
    model="[^/]+",
    temperature=temperatures.PATTERN,
    folder="(?:[^/]+/)?",


def code(script):
    return fingerprint(HOME / "scripts" / f"{script}.py")


def table_inputs(*names):
    return {name: f"results/tables/{name}.csv" for name in names}


def table_outputs(*names):
    return {
        name: report(path, caption=f"../report/{name}.rst", category="Tables")
        for name, path in table_inputs(*names).items()
    }


def figure_outputs(names, folder="", temperature=None):
    def with_caption(name, png, pdf):
        return [report(png, caption=f"../report/{name}.rst", category="Figures"), pdf]

    return {
        name: with_caption(name, *figure_files.paths(name, folder, temperature))
        for name in names
    }


def figures(_):
    read = [
        checkpoints.read_replies.get(model=name) for name in plan.folders("replies")
    ]
    return figure_files.all_figures(
        plan.task_runs(job.output.task_runs for job in read)
    )


def remove_stale_figures():
    listings = expand(TASK_RUNS, model=plan.folders("replies"))
    if all(Path(listing).exists() for listing in listings):
        figure_seals.remove_stale(figure_files.all_figures(plan.task_runs(listings)))
