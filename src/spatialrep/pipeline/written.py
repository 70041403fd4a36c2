"""A record of the files that spatialrep wrote, so that it never destroys what a user has added."""

import json
from collections.abc import Iterable
from pathlib import Path

from spatialrep.core.text import digest
from spatialrep.pipeline.fingerprint import file_hash

RECORDS = Path(".snakemake/written")


def remember(path: Path) -> None:
    """Note what this file holds, now that it is written."""
    RECORDS.mkdir(parents=True, exist_ok=True)
    _record_of(path).write_text(_entry(path))


def is_users(path: Path) -> bool:
    """Whether there is a file here that spatialrep did not write, or that was edited since."""
    record = _record_of(path)
    return path.exists() and not (record.exists() and record.read_text() == _entry(path))


def remove_unwanted(folder: Path, wanted: Iterable[str]) -> None:
    """Delete the files that were written to a folder and are no longer wanted, unless edited."""
    current = set(map(Path, wanted))
    for record in list(RECORDS.glob("*")):
        path = Path(json.loads(record.read_text())[0])
        if path.is_relative_to(folder) and path not in current:
            if not is_users(path):
                path.unlink(missing_ok=True)
            record.unlink()


def _record_of(path: Path) -> Path:
    return RECORDS / digest(str(path))


def _entry(path: Path) -> str:
    return json.dumps([str(path), file_hash(path)])
