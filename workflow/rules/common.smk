import sys
from pathlib import Path

from spatialrep import figure_files, temperatures
from spatialrep.errors import InputError
from spatialrep.fingerprint import fingerprint
from spatialrep.plan import Plan
from spatialrep.querying.lifetime import announce_workflow
from spatialrep.querying.prices import check_prices
from spatialrep.study import load_study

try:
    study = load_study(config)
    price_warnings = check_prices(study.models)
except InputError as error:
    sys.exit(str(error))

plan = Plan(study)
announce_workflow()

SCRIPTS = (
    Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent / "scripts"
)


def code(script):
    return fingerprint(SCRIPTS / f"{script}.py")


TABLES = ["maps", "validity", "diff_norm", "congruence", "paper_check", "usage"]
HAYWARD_TARR = "resources/human_baseline/hayward_tarr_1995.csv"


wildcard_constraints:
    model="[^/]+",
    temperature=temperatures.PATTERN,
    folder="(?:[^/]+/)?",


def figures(_):
    return figure_files.all_figures(plan.batteries())


def figure_outputs(names, folder="", temperature=None):
    return {name: figure_files.paths(name, folder, temperature) for name in names}
