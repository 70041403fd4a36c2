import sys
from pathlib import Path

from spatialrep import figure_files, temperatures
from spatialrep.errors import InputError
from spatialrep.fingerprint import fingerprint
from spatialrep.plan import Plan
from spatialrep.querying.lifetime import announce_workflow
from spatialrep.querying.preflight import check_models
from spatialrep.study import load_study

try:
    study = load_study(config)
    price_warnings = check_models(study)
except InputError as error:
    sys.exit(str(error))

plan = Plan(study)
announce_workflow()

SCRIPTS = (
    Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent / "scripts"
)


def code(script):
    return fingerprint(SCRIPTS / f"{script}.py")


TABLES = ["maps", "validity", "diff_norm", "congruence", "paper_check", "usage", "coding", "effects", "contrasts"]
BATTERIES = "results/replies/{model}/batteries.json"


wildcard_constraints:
    model="[^/]+",
    temperature=temperatures.PATTERN,
    folder="(?:[^/]+/)?",


def figures(_):
    read = [checkpoints.read_replies.get(model=model) for model in plan.folders("replies")]
    return figure_files.all_figures(plan.batteries(job.output.batteries for job in read))


def remove_stale_figures():
    listings = expand(BATTERIES, model=plan.folders("replies"))
    if all(Path(listing).exists() for listing in listings):
        figure_files.remove_stale(plan.batteries(listings))


def figure_outputs(names, folder="", temperature=None):
    return {name: figure_files.paths(name, folder, temperature) for name in names}
