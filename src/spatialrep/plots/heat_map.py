"""Maps as vector cells that stay sharp at any zoom. Any number of them share one Axes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from spatialrep.core.layout import Layout
from spatialrep.core.maps import Map
from spatialrep.plots.scales import Scale
from spatialrep.plots.style import INK, MUTED, NOTE_POINTS

_CROSS_COLOUR = "0.55"
# A PDF draws each step of a colour bar apart, and the eye cannot tell more than these.
_BAR_STEPS = 64
_BAR_WIDTH, _BAR_HEIGHT, _TICK_LENGTH = 2.3, 0.12, 0.035  # inches
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_DIAGONALS = Path(_CORNERS[[0, 2, 1, 3]], [Path.MOVETO, Path.LINETO] * 2)
OTHER_MARK = Path.unit_regular_polygon(4).transformed(Affine2D().scale(0.3))
_ARROW = Path([(0, 0.36), (0.28, -0.3), (0, -0.14), (-0.28, -0.3), (0, 0.36)], closed=True)
_DEGREES = {"left": 90, "down": 180, "right": 270}
_LUMA_WEIGHTS = (0.299, 0.587, 0.114)


class PlacedMap(NamedTuple):
    """A map indexed [y - 1, x - 1], and the square that it fills in an Axes' data coordinates."""

    values: Map
    layout: Layout
    left: float
    bottom: float
    side: float

    @property
    def cell_side(self) -> float:
        """The width of one cell."""
        return self.side / len(self.values)

    @property
    def middle(self) -> tuple[float, float]:
        """The middle of the square."""
        return self.left + self.side / 2, self.bottom + self.side / 2

    def centre_of(self, x: int, y: int) -> tuple[float, float]:
        """The middle of a cell: x runs to the right and y upward."""
        return self.left + (x - 0.5) * self.cell_side, self.bottom + (y - 0.5) * self.cell_side

    def cells(self) -> list[tuple[float, float, float, float]]:
        """The middle, width and value of each cell that the figure takes."""
        return [
            (*self.centre_of(x, y), self.cell_side, self.values[y - 1, x - 1])
            for x, y in self.layout.cells
        ]


def reference_mark(layout: Layout) -> Path:
    """A dot in a cell of width 1, or an arrowhead towards a turned reference's top."""
    if layout.is_turned:
        return _ARROW.transformed(Affine2D().rotate_deg(_DEGREES[layout.top]))
    return Path.circle((0, 0), 0.27)


def draw_maps(axes: Axes, maps: Sequence[PlacedMap], scale: Scale) -> None:
    """Colour the cells, mark the references, and cross out the cells that have no value."""
    cells = np.array([cell for placed in maps for cell in placed.cells()]).reshape(-1, 4)
    squares, values = cells[:, None, :2] + cells[:, None, 2:3] * _CORNERS, cells[:, 3]
    missing = np.isnan(values)
    # A path for each colour is much quicker to write to a PDF than one for each cell.
    colours, index = np.unique(
        scale.colours().to_rgba(values[~missing]), axis=0, return_inverse=True
    )
    fills = [
        Path.make_compound_path_from_polys(squares[~missing][index == number])
        for number in range(len(colours))
    ]
    # Edges in the cells' own colour hide the hairline seams that PDF viewers leave.
    _add(axes, fills, facecolors=colours, edgecolors=colours, linewidths=0.2)
    # In grey print, any plain fill for a missing cell would look like some value.
    crosses = [_DIAGONALS.transformed(_move(x, y, side)) for x, y, side, _ in cells[missing]]
    _add(axes, _joined(crosses), facecolors="none", edgecolors=_CROSS_COLOUR, linewidths=0.4)
    references, others = [], []
    for placed in maps:
        mark, side = reference_mark(placed.layout), placed.cell_side
        references += [
            mark.transformed(_move(*placed.centre_of(*c), side)) for c in placed.layout.reference
        ]
        others += [
            OTHER_MARK.transformed(_move(*placed.centre_of(*c), side))
            for _, c in placed.layout.others
        ]
    _add(axes, _joined(references), facecolors=INK, linewidths=0)
    _add(axes, _joined(others), facecolors="none", edgecolors=INK, linewidths=0.8)
    draw_frames(axes, maps, MUTED, gid="maps")


def draw_frames(axes: Axes, maps: Sequence[PlacedMap], colour: str, **style: Any) -> None:
    """Outline each map's square."""
    frames = [
        Path.unit_rectangle().transformed(_move(placed.left, placed.bottom, placed.side))
        for placed in maps
    ]
    _add(axes, frames, facecolors="none", edgecolors=colour, linewidths=0.5, **style)


def write_values(axes: Axes, placed: PlacedMap, scale: Scale) -> None:
    """Print each cell's value, in an ink that shows on its colour."""
    colours = scale.colours()
    for x, y, _, value in placed.cells():
        if not np.isnan(value):
            is_dark = colours.to_rgba(np.array([value]))[0, :3] @ _LUMA_WEIGHTS < 0.5
            ink = "white" if is_dark else "black"
            axes.text(x, y, f"{value:.2f}", size=NOTE_POINTS, color=ink, ha="center", va="center")


def draw_key(
    axes: Axes,
    left: float,
    bottom: float,
    scale: Scale,
    layouts: Sequence[Layout],
    has_crosses: bool,
) -> None:
    """A colour bar, and what the marks mean, on an Axes in inches.

    matplotlib's own colour bar and legend would take longer to draw than the maps do.
    """
    bar = Affine2D().scale(_BAR_WIDTH, _BAR_HEIGHT).translate(left, bottom)
    shares = (np.arange(_BAR_STEPS) + 0.5) / _BAR_STEPS
    steps = [Path(bar.transform(_CORNERS / (_BAR_STEPS, 1) + (share, 0.5))) for share in shares]
    colours = scale.colours().cmap(shares)
    _add(axes, steps, facecolors=colours, edgecolors=colours, linewidths=0.2)
    lines = [Path.unit_rectangle().transformed(bar)]
    places = left + _BAR_WIDTH * np.interp(scale.ticks, (scale.ticks[0], scale.ticks[-1]), (0, 1))
    for x, label in zip(places, scale.tick_labels(), strict=True):
        lines.append(Path([(x, bottom), (x, bottom - _TICK_LENGTH)]))
        axes.text(x, bottom - 0.16, label, size=NOTE_POINTS, ha="center")
    _add(axes, lines, facecolors="none", edgecolors=INK, linewidths=0.6)
    axes.text(left + _BAR_WIDTH / 2, bottom - 0.32, scale.label, ha="center")
    is_turned = layouts[0].is_turned
    marks = [("reference object" + ", and its top" * is_turned, reference_mark(layouts[0]), INK)]
    marks += [("other object", OTHER_MARK, "none")] * any(layout.others for layout in layouts)
    marks += [("no value", _DIAGONALS, "none")] * has_crosses
    for row, (name, mark, fill) in enumerate(marks):
        x, y = left + _BAR_WIDTH + 0.33, bottom + 0.08 - 0.15 * row
        is_cross = mark is _DIAGONALS
        placed = [mark.transformed(_move(x, y, 0.08 if is_cross else 0.15))]
        _add(
            axes,
            placed,
            facecolors=fill,
            edgecolors=_CROSS_COLOUR if is_cross else INK,
            linewidths=0.6,
        )
        axes.text(x + 0.135, y - 0.035, name, size=NOTE_POINTS)


def _move(x: float, y: float, side: float) -> Affine2D:
    return Affine2D().scale(side).translate(x, y)


def _joined(paths: Sequence[Path]) -> list[Path]:
    return [Path.make_compound_path(*paths)] if paths else []


def _add(axes: Axes, paths: Sequence[Path], **style: Any) -> None:
    if paths:
        axes.add_collection(PathCollection(paths, clip_on=False, **style), autolim=False)
