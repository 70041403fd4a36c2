"""A primary baseline of 200 simulated participants with 624 trials each, through a whole run."""

import tempfile

from measuring import measure
from participants import simulated_participants
from study_folder import StudyFolder


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        study = StudyFolder(folder)
        simulated_participants(200, lapses=0.1).to_csv(study.path / "lab.csv", index=False)
        baseline = {"name": "simulated", "trials": "lab.csv", "primary": True}
        study.configure({"name": "GPT-4", "published": "wu_deng_2025"}, baselines=[baseline])
        run = measure(study.command(), study.path, study.environment)
        assert run.succeeded, run.output
        print(f"{run.seconds:.1f} s, {run.total_mb:.0f} MB")


if __name__ == "__main__":
    main()
