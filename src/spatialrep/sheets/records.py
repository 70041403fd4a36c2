"""Read the JSON that browser experiments save: objects or lists of them, one after another."""

import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from spatialrep.core.errors import InputError
from spatialrep.sheets.limits import Tally
from spatialrep.sheets.reading import column_name, column_names, open_text
from spatialrep.sheets.sheet import Sheet

_ARCHIVES = (".zip", ".jrzip")
_SPACE = re.compile(r"\s*")


def holds_records(path: Path) -> bool:
    """Whether a file is for `read_records`. JATOS gives its plain export the suffix of a table."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in (".json", ".jsonl", ".ndjson", *_ARCHIVES)
    with path.open("rb") as file:
        return file.read(4096).lstrip(b"\xef\xbb\xbf \r\n\t").startswith((b"{", b"["))


def read_records(path: Path, required: Sequence[str]) -> Sheet:
    """A row for each object. Some may lack a required column, as a screen of instructions does."""
    tally, columns = Tally(path), dict[str, None]()
    records: list[dict[str, object]] = []
    for text in _texts(path, tally):
        for record in _objects(text, path, records):
            records.append({column_name(name): value for name, value in record.items()})
            columns |= dict.fromkeys(records[-1])
            tally.add(rows=1, cells=len(columns))
    if not records:
        raise InputError(f"{path}: there are no rows of data.")
    column_names(str(path), list(columns), required)
    return Sheet(path, pd.DataFrame(records, range(1, len(records) + 1), dtype=object))


def _texts(path: Path, tally: Tally) -> Iterator[str]:
    """In JATOS's archive, each visit's data is in a data.txt."""
    try:
        if path.suffix.lower() not in _ARCHIVES:
            tally.add(size=path.stat().st_size)
            with open_text(path) as file:
                yield file.read()
            return
        with zipfile.ZipFile(path) as archive:
            members = [
                each for each in archive.infolist() if Path(each.filename).name == "data.txt"
            ]
            tally.add(size=sum(each.file_size for each in members))
            yield from (archive.read(each).decode("utf-8-sig") for each in members)
    except (OSError, zipfile.BadZipFile, UnicodeDecodeError, RuntimeError) as error:
        raise InputError(f"{path}: cannot be read ({error}).") from None


def _objects(text: str, path: Path, so_far: Sequence[object]) -> Iterator[dict[str, object]]:
    decoder, end = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = decoder.raw_decode(text, space.end())
        except (ValueError, RecursionError):
            value = None
        for each in value if isinstance(value, list) else [value]:
            if not isinstance(each, dict):
                raise InputError(f"{path}, row {len(so_far) + 1}: is not a JSON object.")
            yield each
