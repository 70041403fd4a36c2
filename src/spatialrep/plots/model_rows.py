"""Panels with a row for each model. Rows lie flat so that long names stay level."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from spatialrep.plots.labels import Label, model_label
from spatialrep.plots.page import Box, Page
from spatialrep.plots.style import NOTE_POINTS

PANEL_GAP = 0.3
_NAME_WIDTH = 1.9
_NAME_GAP = 0.1


class ModelRows:
    """The column of names beside the panels, which sets the height of their rows."""

    def __init__(self, labels: Sequence[Label], least_row_height: float) -> None:
        self._labels = [label.wrapped(_NAME_WIDTH) for label in labels]
        self._row_height = max(least_row_height, *(label.height + 0.08 for label in self._labels))
        self.width = max(label.width for label in self._labels) + _NAME_GAP
        self.height = self._row_height * len(self._labels)

    def width_with(self, panels: int, panel_width: float) -> float:
        return self.width + panels * (panel_width + PANEL_GAP) - PANEL_GAP / 2

    def draw(self, page: Page, top: float) -> None:
        for row, label in enumerate(self._labels):
            label_top = top + (row + 0.5) * self._row_height - label.height / 2
            page.label(page.left + self.width - _NAME_GAP, label_top, label, "right")

    def panels(
        self, page: Page, headings: Sequence[Label], per_line: int, width: float, axis_room: float
    ) -> Iterator[Axes]:
        """Axes for each heading, in lines that each repeat the names."""
        for line in range(math.ceil(len(headings) / per_line)):
            labels = [label.wrapped(width) for label in headings[line * per_line :][:per_line]]
            top = page.filled + max(label.height for label in labels) + 0.03
            self.draw(page, top)
            for column, label in enumerate(labels):
                left = page.left + self.width + column * (width + PANEL_GAP)
                page.label(left + width / 2, top - 0.03 - label.height, label, "center")
                axes = page.axes(Box(left, top, width, self.height))
                axes.set_ylim(len(self._labels) - 0.5, -0.5)
                axes.yaxis.set_visible(False)
                axes.spines[["top", "right"]].set_visible(False)
                yield axes
            page.filled = top + self.height + axis_room


def model_labels(table: pd.DataFrame) -> dict[str, Label]:
    pairs = zip(table["model"], table["source"], strict=True)
    return {model: model_label(model, source) for model, source in pairs}


def write(axes: Axes, x: float, row: float, text: str, **style: Any) -> None:
    axes.text(x, row, text, size=NOTE_POINTS, va="center_baseline", **style)
