"""The default study from recorded replies on 2 cores, and a run with nothing to do."""

import tempfile

from measuring import measure
from study_folder import StudyFolder


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        study = StudyFolder(folder)
        for name, targets in [
            ("the default study", []),
            ("nothing to do", []),
        ]:
            run = measure(study.command(*targets), study.path, study.environment)
            assert run.succeeded, run.output
            print(f"{name}: {run.seconds:.1f} s, {run.total_mb:.0f} MB")


if __name__ == "__main__":
    main()
