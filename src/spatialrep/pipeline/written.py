"""A record of the files that spatialrep wrote, so that it never destroys what a user has added."""

import json
from collections.abc import Iterable
from pathlib import Path

from spatialrep.core.errors import InputError
from spatialrep.core.text import digest, file_hash

RECORDS = Path(".snakemake/written")


def remember(path: Path, original: Path | None = None) -> None:
    """Note what this file holds, now that it is written, or is to be copied from an original."""
    RECORDS.mkdir(parents=True, exist_ok=True)
    _record_of(path).write_text(_entry(path, original))


def is_users(path: Path) -> bool:
    """Whether there is a file here that spatialrep did not write, or that was edited since."""
    record = _record_of(path)
    return path.exists() and not (
        path.is_file() and record.exists() and record.read_text() == _entry(path)
    )


def check_none_is_users(paths: Iterable[Path]) -> None:
    """Refuse to overwrite such a file."""
    for path in filter(is_users, paths):
        raise InputError(
            f"{path} is there, and may hold replies or other work of yours. Choose another name."
        )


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


def _entry(path: Path, original: Path | None = None) -> str:
    return json.dumps([str(path), file_hash(original or path)])
