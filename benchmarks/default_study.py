"""The default study from recorded replies on 2 cores, and a run with nothing to do."""

import tempfile

from measuring import measure
from study_folder import StudyFolder

STATISTICS = [
    "results/tables/contrasts.csv",
    *(f"results/figures/{folder}effects.png" for folder in ("", "grammatical/", "completion/")),
    *("--forcerun", "compare_with_people", "summarise_maps", "contrast_conditions"),
]
RUNS = {"the default study": [], "nothing to do": [], "the statistics again": STATISTICS}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        study = StudyFolder(folder)
        for name, arguments in RUNS.items():
            run = measure(study.command(*arguments), study.path, study.environment)
            assert run.succeeded, run.output
            print(f"{name}: {run.seconds:.1f} s, {run.total_mb:.0f} MB")


if __name__ == "__main__":
    main()
