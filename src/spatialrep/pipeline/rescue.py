"""Keep a review sheet that was filled in where it lay, before a run overwrites it."""

import hashlib
from pathlib import Path

SHEET = Path("results/review.xlsx")
SEAL = Path("results/codes/review.sha256")


def seal_sheet() -> None:
    """Record a hash of the review sheet as it was written, so that an edit can be noticed."""
    SEAL.write_text(hashlib.sha256(SHEET.read_bytes()).hexdigest())


def rescue_edited_sheet() -> Path | None:
    """Copy the review sheet out of `results/` if it was edited, and give the new copy's path."""
    if not SHEET.exists():
        return None
    content = SHEET.read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    copy = Path(f"review-edited-{digest[:8]}.xlsx")
    if copy.exists() or (SEAL.exists() and SEAL.read_text() == digest):
        return None
    copy.write_bytes(content)
    return copy
