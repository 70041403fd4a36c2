"""A table of heat maps on one colour scale, with its key.

All the maps are placed in one Axes, in inches: an Axes for each, or a layout engine, would cost
more than the maps do.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spatialrep.core.layout import Layout
from spatialrep.core.maps import Map, as_list
from spatialrep.plots import heat_map
from spatialrep.plots.heat_map import PlacedMap
from spatialrep.plots.labels import Label
from spatialrep.plots.page import drawing_page
from spatialrep.plots.scales import Scale
from spatialrep.plots.style import MUTED, NOTE_POINTS, RULE, styled
from spatialrep.plots.wrapping import text_height, wrap

_MOST_COLUMNS = 7
_TALLEST_TABLE = 1.6  # rows for each column: about a portrait page
_MAPS_WIDTH = 5.6
_SMALLEST_MAP, _LARGEST_MAP, _NUMBERED_MAP = 0.95, 1.8, 2.7
_GAP = 0.12
_ROW_LABEL_WIDTH = 1.15
_COORDINATES_ROOM = 0.2
_ROOM_FOR_EVERY_COORDINATE = 0.24
_KEY_HEIGHT = 0.48


@dataclass(frozen=True)
class Panel:
    """A map indexed [y - 1, x - 1], and the words that replace it if it is all NaN."""

    values: Map
    layout: Layout
    if_absent: str

    @property
    def is_absent(self) -> bool:
        """Whether no cell has a value."""
        return bool(np.isnan(self.values).all())


@dataclass(frozen=True)
class MapGrid:
    """What a figure of maps holds, as `panels[row][column]`. `numbers` prints each cell's value."""

    panels: Sequence[Sequence[Panel]]
    rows: Sequence[Label]
    columns: Sequence[Label]
    scale: Scale
    title: str
    subtitle: str = ""
    numbers: bool = False

    def as_data(self) -> dict[str, Any]:
        """The same for JSON, from which the report draws the very maps of the file."""

        def as_map(panel: Panel) -> dict[str, Any] | str:
            values = as_list(panel.values)
            return (
                panel.if_absent
                if panel.is_absent
                else {"values": values, "layout": asdict(panel.layout)}
            )

        return {
            "maps": [[as_map(panel) for panel in row] for row in self.panels],
            "rows": list(map(asdict, self.rows)),
            "columns": list(map(asdict, self.columns)),
            "scale": self.scale.name,
            "subtitle": self.subtitle,
        }


@styled()
def plot_map_grid(grid: MapGrid) -> Figure:
    """To suit a page, a table with more rows than columns is turned, and a wide one is cut up."""
    panels, rows, columns, scale, numbers = (
        grid.panels,
        grid.rows,
        grid.columns,
        grid.scale,
        grid.numbers,
    )
    if len(rows) > len(columns):
        rows, columns, panels = columns, rows, list(zip(*panels, strict=True))

    per_block = _columns_per_block(len(rows), len(columns))
    side = min(max(_MAPS_WIDTH / per_block, _SMALLEST_MAP), _LARGEST_MAP)
    side = _NUMBERED_MAP if numbers else side
    rows = [label.wrapped(_ROW_LABEL_WIDTH) for label in rows]
    columns = [label.wrapped(side) for label in columns]
    indent = max(label.width for label in rows) + _COORDINATES_ROOM + 0.08
    row_height = max(side, *(label.height for label in rows)) + _GAP
    notes_height = max(text_height(label.note, NOTE_POINTS) for label in columns)
    heading_height = notes_height + max(Label(label.name).height for label in columns) + 0.05
    block_height = heading_height + len(rows) * row_height + _COORDINATES_ROOM
    width = indent + per_block * (side + _GAP) - _GAP
    height = math.ceil(len(columns) / per_block) * block_height + _KEY_HEIGHT
    plot, axes = drawing_page(width, height, grid.title, grid.subtitle)

    drawn, absent = [], []
    for column, heading in enumerate(columns):
        block, position = divmod(column, per_block)
        left, top = indent + position * (side + _GAP), -block * block_height - heading_height
        # Names stay on one line with their neighbours', whether or not they have a note.
        rise = notes_height - text_height(heading.note, NOTE_POINTS)
        heading.write_above(axes, left + side / 2, top + rise, axes.transData)
        for row, label in enumerate(rows):
            panel = panels[row][column]
            middle = top - row * row_height - (row_height - _GAP) / 2
            placed = PlacedMap(panel.values, panel.layout, left, middle - side / 2, side)
            if position == 0:
                label.write_left_of(axes, left - _COORDINATES_ROOM, middle, axes.transData)
            if panel.is_absent:
                absent.append(placed)
                _note(axes, *placed.middle, wrap(panel.if_absent, side - 0.15, NOTE_POINTS))
            else:
                drawn.append(placed)
        if position == 0:
            # The maps share their coordinates, so only the one at a block's bottom left has them.
            _write_coordinates(axes, placed)

    heat_map.draw_maps(axes, drawn, scale)
    heat_map.draw_frames(axes, absent, RULE)
    for placed in drawn if numbers else ():
        heat_map.write_values(axes, placed, scale)
    has_crosses = any(np.isnan(cell[-1]) for placed in drawn for cell in placed.cells())
    layouts = [placed.layout for placed in drawn]
    heat_map.draw_key(axes, width / 2 - 2, 0.36 - height, scale, layouts, has_crosses)
    return plot


def _columns_per_block(rows: int, columns: int) -> int:
    """Cut into even blocks of a page's width, or into fewer if those would stack too tall."""
    for blocks in range(math.ceil(columns / _MOST_COLUMNS), 1, -1):
        per_block = math.ceil(columns / blocks)
        if rows * blocks <= _TALLEST_TABLE * per_block:
            return per_block
    return columns


def _write_coordinates(axes: Axes, placed: PlacedMap) -> None:
    size = len(placed.values)
    has_room = placed.cell_side >= _ROOM_FOR_EVERY_COORDINATE
    for number in range(1, size + 1) if has_room else (1, placed.layout.centre, size):
        x, y = placed.centre_of(number, number)
        _note(axes, x, placed.bottom - 0.1, str(number))
        _note(axes, placed.left - 0.04, y, str(number), ha="right")


def _note(axes: Axes, x: float, y: float, text: str, ha: str = "center") -> None:
    axes.text(x, y, text, size=NOTE_POINTS, color=MUTED, ha=ha, va="center")
