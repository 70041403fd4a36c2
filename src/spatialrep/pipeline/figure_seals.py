"""A record of the figures that the workflow wrote, so that it never deletes a user's file."""

from collections.abc import Iterable
from pathlib import Path

from spatialrep.pipeline.entries import FIGURES
from spatialrep.pipeline.fingerprint import file_hash

SEALS = Path("results/seals")


def seal(figure: Path) -> None:
    """Note that the workflow wrote this file, if it is a figure."""
    if figure.is_relative_to(FIGURES):
        record = SEALS / f"{figure.relative_to(FIGURES)}.sha256"
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(file_hash(figure))


def remove_stale(wanted: Iterable[str]) -> None:
    """Delete the figures that the workflow wrote and no longer wants, unless they were edited."""
    current = set(map(Path, wanted))
    for record in list(SEALS.rglob("*.sha256")):
        if (figure := FIGURES / record.relative_to(SEALS).with_suffix("")) not in current:
            if figure.is_file() and file_hash(figure) == record.read_text():
                figure.unlink()
            record.unlink()
