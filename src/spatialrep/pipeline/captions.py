"""The words that introduce each table and figure to a reader. They are data, in one YAML file."""

from pathlib import Path
from typing import NamedTuple

import yaml

from spatialrep.pipeline.figure_files import figure_at

_FOR_SNAKEMAKE = Path(".snakemake/captions")
_KINDS = {".csv": "tables", ".tex": "typeset", ".png": "figures"}


class Caption(NamedTuple):
    """One output's record. The file's comments explain the fields."""

    title: str
    caption: str = ""
    is_listed: bool = True
    source: str | None = None
    is_of_the_study: bool = False
    is_printed: bool = False


class Captions:
    """The records of a file of captions, found by the path of an output."""

    def __init__(self, path: str | Path) -> None:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        kinds = yaml.load(Path(path).read_bytes(), loader)
        self._records = {
            (kind, name): Caption(**fields)
            for kind, records in kinds.items()
            for name, fields in records.items()
        }

    def of(self, path: str) -> Caption:
        """Its record, or else just a title from its name."""
        key = _key(path)
        return self._records.get(key, Caption(key[1].replace("_", " ").capitalize()))

    def order(self, path: str) -> int:
        """Where its record stands in the file."""
        return [*self._records, _key(path)].index(_key(path))

    def file_of(self, path: str) -> str:
        """A file that holds just its caption, which is what `snakemake --report` takes."""
        file, text = _FOR_SNAKEMAKE / "{}-{}.rst".format(*_key(path)), self.of(path).caption
        if not file.exists() or file.read_text(encoding="utf-8") != text:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        return str(file.absolute())


def _key(path: str) -> tuple[str, str]:
    kind = _KINDS.get(Path(path).suffix, "")
    return kind, figure_at(path.removesuffix(".png")).name if kind == "figures" else Path(path).stem
