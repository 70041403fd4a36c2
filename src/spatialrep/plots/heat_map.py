"""One map, drawn as vector cells that stay sharp at any zoom."""

import numpy as np
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.patches import Circle, Rectangle
from matplotlib.path import Path

from spatialrep.core import grid
from spatialrep.core.maps import Map
from spatialrep.plots.page import Box, Page
from spatialrep.plots.scales import Scale
from spatialrep.plots.style import INK, MUTED, NOTE_POINTS, RULE
from spatialrep.plots.wrapping import wrap

_LUMA_WEIGHTS = (0.299, 0.587, 0.114)
_ROOM_FOR_EVERY_COORDINATE = 0.24


def cell_box(box: Box, size: int, x: int, y: int) -> Box:
    side = box.width / size
    return Box(box.left + (x - 1) * side, box.bottom - y * side, side, side)


def missing_cells(values: Map) -> list[grid.Cell]:
    return [(x, y) for x, y in grid.cells(len(values)) if np.isnan(values[y - 1, x - 1])]


def draw_map(page: Page, box: Box, values: Map, scale: Scale, *, numbers: bool) -> None:
    """Draw `values`, indexed [y - 1, x - 1], with y upward."""
    size = len(values)
    missing = missing_cells(values)
    present = [cell for cell in grid.cells(size) if cell not in missing]
    boxes = [cell_box(box, size, *cell) for cell in present]
    shown = np.array([values[y - 1, x - 1] for x, y in present])
    _fill_cells(page, boxes, shown, scale)
    draw_missing(page, [cell_box(box, size, *cell) for cell in missing])
    draw_reference(page, cell_box(box, size, grid.centre(size), grid.centre(size)))
    draw_frame(page, box)
    if numbers:
        colours = scale.colours().to_rgba(shown)
        for cell, value, colour in zip(boxes, shown, colours, strict=True):
            ink = "white" if colour[:3] @ _LUMA_WEIGHTS < 0.5 else "black"
            page.text(*cell.centre, f"{value:.2f}", NOTE_POINTS, color=ink)


def draw_absent_map(page: Page, box: Box, reason: str) -> None:
    draw_frame(page, box, RULE)
    page.text(*box.centre, wrap(reason, box.width - 0.15, NOTE_POINTS), NOTE_POINTS, color=MUTED)


def draw_missing(page: Page, cells: list[Box]) -> None:
    """Cross cells out: in grey print, any plain fill would look like some value."""
    if cells:
        diagonals = [_corners(cell)[start::2] for cell in cells for start in (0, 1)]
        page.add(LineCollection(diagonals, colors="0.55", linewidths=0.4))


def draw_reference(page: Page, cell: Box) -> None:
    page.add(Circle(cell.centre, cell.width * 0.27, facecolor=INK, linewidth=0))


def draw_frame(page: Page, box: Box, colour: str = MUTED, fill: str = "none") -> None:
    corner = (box.left, box.top)
    page.add(
        Rectangle(corner, box.width, box.height, facecolor=fill, edgecolor=colour, linewidth=0.5)
    )


def number_columns(page: Page, box: Box, size: int) -> None:
    for x in _coordinates(box, size):
        across = cell_box(box, size, x, 1).centre[0]
        page.text(across, box.bottom + 0.04, str(x), NOTE_POINTS, va="top", color=MUTED)


def number_rows(page: Page, box: Box, size: int) -> None:
    for y in _coordinates(box, size):
        down = cell_box(box, size, 1, y).centre[1]
        page.text(box.left - 0.04, down, str(y), NOTE_POINTS, ha="right", color=MUTED)


def _fill_cells(page: Page, cells: list[Box], values: Map, scale: Scale) -> None:
    # A path for each distinct value is much quicker to write to a PDF than one for each cell.
    outlines = np.array([_corners(cell) for cell in cells])
    distinct = np.unique(values)
    paths = [Path.make_compound_path_from_polys(outlines[values == value]) for value in distinct]
    colours = scale.colours().to_rgba(distinct)
    # Edges in the cells' own colour hide the hairline seams that PDF viewers leave.
    page.add(PathCollection(paths, facecolors=colours, edgecolors=colours, linewidths=0.2))


def _coordinates(box: Box, size: int) -> list[int]:
    if box.width / size >= _ROOM_FOR_EVERY_COORDINATE:
        return list(range(1, size + 1))
    return [1, grid.centre(size), size]


def _corners(box: Box) -> list[tuple[float, float]]:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
