"""The folder for whatever has participants' words, and for a reader's unsaved work."""

from collections.abc import Iterator
from pathlib import Path

from spatialrep.pipeline.fingerprint import contents
from spatialrep.pipeline.written import is_users

PRIVATE = Path("private")
REVIEW_SHEETS = ("results/review.xlsx", f"{PRIVATE}/review.xlsx")
# Where a study folder of the first format has participants' replies.
_ONCE_PUBLIC = Path("results/codes/participants.parquet")


def prepare(has_participants: bool) -> None:
    """Make the folder if it is needed, and clear the place that participants' words had."""
    if has_participants:
        _make_folder()
    _ONCE_PUBLIC.unlink(missing_ok=True)


def _make_folder() -> None:
    """It is kept out of git whatever the study's own `.gitignore` says."""
    PRIVATE.mkdir(exist_ok=True)
    if not (ignored := PRIVATE / ".gitignore").exists():
        ignored.write_text("*\n")


def keep_edited_sheets() -> Iterator[str]:
    """Copy each review sheet that was filled in where it lay, before a run overwrites it."""
    for sheet in filter(is_users, map(Path, REVIEW_SHEETS)):
        if not (copy := PRIVATE / f"review-edited-{contents(sheet)[:8]}.xlsx").exists():
            _make_folder()
            copy.write_bytes(sheet.read_bytes())
            yield f"{sheet} may have been edited, so a copy is kept as {copy}."
