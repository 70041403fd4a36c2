"""A user's table, whose mistakes are reported by file, row and cause."""

import math
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import numpy.typing as npt
import pandas as pd

from spatialrep.config.settings import unknown
from spatialrep.core.errors import InputError
from spatialrep.core.text import well_formed

Value = TypeVar("Value")

# How R, pandas and spreadsheets write a missing number. In a reply these are text like any other.
MISSING = frozenset({"", "na", "n/a", "nan", "none", "null"})


@dataclass(frozen=True)
class Formula:
    """A workbook's cell, with the value that was stored for its formula, if any."""

    cell: str  # its address, such as B7
    value: object = None

    def __str__(self) -> str:
        return "=" if self.value is None else str(self.value)

    def complaint(self) -> str:
        """What to tell the user when the formula has no stored value."""
        return (
            f"the cell {self.cell} is a formula with no stored value. Store it as text, or open "
            "and save the workbook in a spreadsheet program"
        )


@dataclass(frozen=True)
class Sheet:
    """A user's table: its path, and its cells as read, indexed by their row in the file."""

    path: Path
    cells: pd.DataFrame

    def mistake(self, row: object, cause: str) -> InputError:
        """An error to raise, which names the file, the row and the cause."""
        return InputError(f"{self.path}, row {row}: {cause}.")

    def rows(self, chosen: npt.NDArray[np.bool_]) -> "Sheet":
        """The chosen rows, which keep their numbers in the file."""
        return Sheet(self.path, self.cells[chosen])

    def stored_values(self) -> pd.DataFrame:
        """The cells, with each formula replaced by the value that was stored for it."""
        values = [
            [cell.value if isinstance(cell, Formula) else cell for cell in row]
            for row in self.cells.to_numpy()
        ]
        return pd.DataFrame(values, self.cells.index, self.cells.columns, dtype=object)

    def column(self, name: str, parse: Callable[[str], Value]) -> list[Value]:
        """Parse each cell of a column. An absent column is read as empty cells.

        A ValueError from `parse` is reported as a mistake in that row.
        """
        cells = self.cells[name].tolist() if name in self.cells else [None] * len(self.cells)
        parsed: dict[str, Value] = {}  # Texts repeat, and each is parsed once.
        values = []
        for row, cell in zip(self.cells.index, cells, strict=True):
            try:
                text = _as_text(cell)
                if text not in parsed:
                    parsed[text] = parse(text)
            except ValueError as error:
                raise self.mistake(row, f"in `{name}`, {error}") from None
            values.append(parsed[text])
        return values

    def series(self, name: str, parse: Callable[[str], object]) -> pd.Series:
        """A parsed column, as `column` gives it, indexed by row."""
        return pd.Series(self.column(name, parse), index=self.cells.index, dtype=object)


def _as_text(cell: object) -> str:
    """A cell as it was typed: 3.0 gives "3", and a missing value gives ""."""
    if isinstance(cell, Formula):
        if cell.value is None:
            raise ValueError(cell.complaint())
        cell = cell.value
    if isinstance(cell, str):
        return well_formed(cell)
    if cell is None or cell is pd.NA or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, int | float):
        return str(cell).removesuffix(".0")
    raise ValueError(f"{str(cell)[:40]} is a {type(cell).__name__}; store it as text or a number")


def folded(text: str) -> str:
    """The text in a form for comparing: one letter case, character width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def word(text: str, kind: str, known: Collection[str]) -> str:
    """The known word that a cell holds, or a ValueError that lists the choices.

    `kind` says in the error what sort of word was expected, such as "task".
    """
    if folded(text) not in known:
        raise ValueError(unknown(kind, text.strip()[:40], known))
    return folded(text)


def number(text: str, low: float, high: float, scale: str) -> float:
    """A cell's number between `low` and `high`, or NaN if missing. A comma is a decimal mark.

    `scale` names the range in the error: "9 is off {scale}, which runs from 1 to 7".
    """
    if folded(text) in MISSING:
        return math.nan
    try:
        value = float(folded(text).replace(",", "."))
    except ValueError:
        raise ValueError(f"`{text[:40]}` is not a number") from None
    if not low <= value <= high:
        raise ValueError(f"{text.strip()} is off {scale}, which runs from {low:g} to {high:g}")
    return value


def whole_number(text: str) -> int:
    """A cell's integer, or a ValueError if it is empty or holds anything else."""
    value = number(text, -1e9, 1e9, "the range")
    if not value.is_integer():
        raise ValueError(f"`{text[:40]}` is not a whole number" if text else "the cell is empty")
    return int(value)


def optional_text(text: str) -> str:
    """A cell's text as it is, or "" if it only marks a missing value, as "NA" does."""
    return "" if folded(text) in MISSING else text


def optional_number(text: str) -> int | None:
    """A cell's integer, or None if it is empty."""
    return None if folded(text) in MISSING else whole_number(text)
