"""A table of heat maps on one colour scale, with its key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from spatialrep.core.maps import Map
from spatialrep.plots import heat_map
from spatialrep.plots.labels import Label
from spatialrep.plots.page import MARGIN, Box, Page, empty_page
from spatialrep.plots.scales import Scale
from spatialrep.plots.style import NOTE_POINTS, styled

_MOST_COLUMNS = 6
_TALLEST_TABLE = 1.6  # rows for each column: about a portrait page
_MAPS_WIDTH = 5.6
_SMALLEST_MAP, _LARGEST_MAP, _NUMBERED_MAP = 1.05, 1.8, 2.7
_GAP = 0.12
_ROW_LABEL_WIDTH = 1.15
_COORDINATES_ROOM = 0.26


@dataclass(frozen=True)
class Panel:
    """A map indexed [y - 1, x - 1], and the words that replace it if it is all NaN."""

    values: Map
    if_absent: str

    @property
    def is_absent(self) -> bool:
        return bool(np.isnan(self.values).all())


@styled()
def plot_map_grid(
    panels: Sequence[Sequence[Panel]],
    *,
    rows: Sequence[Label],
    columns: Sequence[Label],
    scale: Scale,
    title: str,
    subtitle: str = "",
    numbers: bool = False,
) -> Figure:
    """Draw `panels[row][column]`; `numbers` prints each cell's value.

    To suit a page, a table with more rows than columns is turned, and a wide one is cut into
    blocks that go one under another.
    """
    if not rows or not columns:
        return empty_page(title)
    if len(rows) > len(columns):
        rows, columns, panels = columns, rows, list(zip(*panels, strict=True))

    per_block = _columns_per_block(len(rows), len(columns))
    side = min(max(_MAPS_WIDTH / per_block, _SMALLEST_MAP), _LARGEST_MAP)
    side = _NUMBERED_MAP if numbers else side
    rows = [label.wrapped(_ROW_LABEL_WIDTH) for label in rows]
    columns = [label.wrapped(side) for label in columns]
    indent = max(label.width for label in rows) + _COORDINATES_ROOM

    page = Page(indent + per_block * (side + _GAP) - _GAP, title, subtitle)
    lefts = [page.left + indent + column * (side + _GAP) for column in range(per_block)]
    for start in range(0, len(columns), per_block):
        block = slice(start, start + per_block)
        _draw_headings(page, columns[block], lefts, side)
        for label, row in zip(rows, panels, strict=True):
            boxes = [Box(left, page.filled, side, side) for left in lefts[: len(row[block])]]
            _draw_row(page, label, row[block], boxes, scale, numbers)
        for box, panel in zip(boxes, panels[-1][block], strict=True):
            heat_map.number_columns(page, box, len(panel.values))
        page.filled += 0.2

    drawn = [panel.values for row in panels for panel in row if not panel.is_absent]
    _draw_key(page, scale, any(heat_map.missing_cells(values) for values in drawn))
    return page.finish()


def _columns_per_block(rows: int, columns: int) -> int:
    """Cut into even blocks of a page's width, or into fewer if those would stack too tall."""
    for blocks in range(math.ceil(columns / _MOST_COLUMNS), 1, -1):
        per_block = math.ceil(columns / blocks)
        if rows * blocks <= _TALLEST_TABLE * per_block:
            return per_block
    return columns


def _draw_headings(page: Page, labels: Sequence[Label], lefts: list[float], side: float) -> None:
    """Set the names on one line, as near to their maps as the notes under them allow."""
    names_end = page.filled + max(label.name_height for label in labels)
    for label, left in zip(labels, lefts, strict=False):
        page.label(left + side / 2, names_end - label.name_height, label, "center")
    page.filled = names_end + max(label.note_height for label in labels) + 0.05


def _draw_row(
    page: Page, label: Label, row: Sequence[Panel], boxes: list[Box], scale: Scale, numbers: bool
) -> None:
    first = boxes[0]
    height = max(first.height, label.height)
    label_top = first.top + (height - label.height) / 2
    page.label(first.left - _COORDINATES_ROOM, label_top, label, "right")
    heat_map.number_rows(page, first, len(row[0].values))
    for panel, box in zip(row, boxes, strict=True):
        if panel.is_absent:
            heat_map.draw_absent_map(page, box, panel.if_absent)
        else:
            heat_map.draw_map(page, box, panel.values, scale, numbers=numbers)
    page.filled += height + _GAP


def _draw_key(page: Page, scale: Scale, has_missing_cells: bool) -> None:
    bar = Box(max(MARGIN + 0.1, page.width / 2 - 2), page.filled + 0.02, 2.3, 0.12)
    colour_bar = page.plot.colorbar(
        scale.colours(), cax=page.axes(bar), orientation="horizontal", label=scale.label
    )
    colour_bar.set_ticks(
        scale.ticks, labels=[f"{tick:g}".replace("-", "−") for tick in scale.ticks]
    )
    if colour_bar.solids is not None:
        # Rasterising this one strip would render the PDF's whole page as pixels.
        colour_bar.solids.set(rasterized=False, edgecolor="face", linewidth=0.2)

    reference = Box(bar.right + 0.4, bar.top, 0.14, 0.14)
    heat_map.draw_reference(page, reference)
    _name_swatch(page, reference, "reference object")
    if has_missing_cells:
        missing = reference._replace(top=reference.bottom + 0.07)
        heat_map.draw_missing(page, [missing])
        _name_swatch(page, missing, "no value")
    page.filled = bar.bottom + 0.34


def _name_swatch(page: Page, swatch: Box, name: str) -> None:
    heat_map.draw_frame(page, swatch)
    page.text(swatch.right + 0.07, swatch.centre[1], name, NOTE_POINTS, ha="left")
