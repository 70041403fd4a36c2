"""The words that say whose data a plot shows, and why some is not there."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from spatialrep.config.conditions import PAPER
from spatialrep.core import temperatures
from spatialrep.plots.style import LABEL_POINTS, NOTE_POINTS
from spatialrep.plots.wrapping import text_height, text_width, wrap

NO_REPLY = "no usable reply"
NOTHING_TO_SHOW = "There are no results to show."


@dataclass(frozen=True)
class Label:
    """A name, and a note that is printed under it in small grey type."""

    name: str
    note: str = ""

    def wrapped(self, width: float) -> "Label":
        return Label(wrap(self.name, width, LABEL_POINTS), wrap(self.note, width, NOTE_POINTS))

    @property
    def width(self) -> float:
        widths = [text_width(line, LABEL_POINTS) for line in self.name.splitlines()]
        widths += [text_width(line, NOTE_POINTS) for line in self.note.splitlines()]
        return max(widths, default=0.0)

    @property
    def name_height(self) -> float:
        return text_height(self.name, LABEL_POINTS)

    @property
    def note_height(self) -> float:
        return text_height(self.note, NOTE_POINTS)

    @property
    def height(self) -> float:
        return self.name_height + self.note_height


def model_label(model: str, source: str) -> Label:
    return Label(str(model), "read from the paper" if source == "published" else "")


def title_at_temperature(subject: str, table: pd.DataFrame) -> str:
    """A title for the rows of one temperature and one condition."""
    if table.empty:
        return subject
    temperature = temperatures.describe(_only_value(table["temperature"]))
    return title_in_condition(f"{subject} at {temperature}", table)


def title_in_condition(subject: str, table: pd.DataFrame) -> str:
    """A title for the rows of one condition, which goes unsaid when it is the paper's."""
    condition = PAPER if table.empty else _only_value(table["condition"])
    return subject if condition == PAPER else f'{subject}, condition "{condition}"'


def _only_value(column: pd.Series) -> Any:
    values = column.drop_duplicates().tolist()
    if len(values) > 1:
        raise ValueError(f"this plot shows one {column.name}, but the table has {values}")
    return values[0]
