"""The last release's default study, by this version and by that release, on 2 cores."""

import shutil
import tempfile
from pathlib import Path

from measuring import last_release, measure
from study_folder import STUDY_FILES, StudyFolder


def seconds(label: str, study: StudyFolder) -> float:
    run = measure(study.command(), study.path, study.environment)
    assert run.succeeded, run.output
    print(f"{label}: {run.seconds:.1f} s, {run.total_mb:.0f} MB")
    return run.seconds


def main() -> None:
    with last_release() as release, tempfile.TemporaryDirectory() as folder:
        then = StudyFolder(release, files=())
        then.environment["PYTHONPATH"] = str(release / "src")
        now = StudyFolder(folder, files=STUDY_FILES)
        shutil.copy(release / "config/config.yaml", Path(folder, "config"))
        ratio = seconds("this version", now) / seconds("the last release", then)
        print(f"this version takes {ratio:.2f} of the release's time")
        seconds("nothing to do", now)


if __name__ == "__main__":
    main()
