"""A statistical plot's panels and legends, arranged by matplotlib's constrained layout."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D

from spatialrep.plots.labels import Label
from spatialrep.plots.lettering import add_fonts_for
from spatialrep.plots.page import LEAST_WIDTH, titled_page
from spatialrep.plots.style import NOTE_POINTS
from spatialrep.plots.wrapping import text_width

Style = dict[str, Any]
# Each entry's name, and the properties of the line or marker that stands for it.
Legend = Mapping[str, Style]

_LEGEND_PLACES: dict[int, list[Any]] = {
    1: ["outside lower center"],
    2: ["outside lower left", "outside lower right"],
}
_NAME_WIDTH = 1.9
_GAP, _AXIS_ROOM, _LEGEND_SAMPLE, _LEGEND_LINE = 0.25, 0.4, 0.5, 0.16


class Panels:
    """A page with an Axes under each heading. Draw on `axes`, and then `finish`.

    `size` is about each panel's width and height, in inches. With `rows`, a panel has a level row
    for each, at y = 0, 1, ... from the top, and the height is that of one row.
    One or two `legends` go under the panels.
    """

    def __init__(
        self,
        title: str,
        subtitle: str,
        headings: Sequence[Label],
        *,
        size: tuple[float, float],
        per_line: int = 3,
        rows: Sequence[Label] = (),
        legends: Sequence[Legend],
    ) -> None:
        width, height = size
        per_line = min(per_line, len(headings))
        lines = math.ceil(len(headings) / per_line)
        headings = [heading.wrapped(width) for heading in headings]
        rows = [row.wrapped(_NAME_WIDTH) for row in rows]
        if rows:
            height = len(rows) * max(height, *(row.height + 0.08 for row in rows))
        width = max((row.width for row in rows), default=_AXIS_ROOM) + per_line * (width + _GAP)
        height = lines * (height + max(heading.height for heading in headings) + _AXIS_ROOM)
        width = max(width, LEAST_WIDTH)
        legend_width = width / len(legends)
        columns = [_columns_that_fit(legend, legend_width) for legend in legends]
        height += 0.15 + _LEGEND_LINE * max(
            math.ceil(len(legend) / count) for legend, count in zip(legends, columns, strict=True)
        )

        self._plot, self._room = titled_page(width, height, title, subtitle)
        places = self._plot.add_gridspec(lines, per_line)
        self.axes = [self._plot.add_subplot(places[index]) for index in range(len(headings))]
        for index, (axes, heading) in enumerate(zip(self.axes, headings, strict=True)):
            heading.write_above(axes, 0.5, 1, axes.transAxes)
            if rows:
                axes.set_ylim(len(rows) - 0.5, -0.5)
                axes.yaxis.set_visible(False)
            for y, row in enumerate(rows if index % per_line == 0 else ()):
                row.write_left_of(axes, 0, y, axes.get_yaxis_transform())
        for legend, count, place in zip(
            legends, columns, _LEGEND_PLACES[len(legends)], strict=True
        ):
            samples = [Line2D([], [], label=name, **style) for name, style in legend.items()]
            self._plot.legend(handles=samples, ncols=count, loc=place)

    def finish(self) -> Figure:
        """Lay the page out once. A figure that kept the engine would do so again for each file."""
        for axis in (axis for axes in self.axes for axis in (axes.xaxis, axes.yaxis)):
            if not axis.get_label_text():
                axis.set_label_coords(0, 0)  # or each drawing measures the ticks to place it
        left, bottom, width, height = self._room
        room = left, 0, width, bottom + height  # legends keep to the foot of the page
        ConstrainedLayoutEngine(rect=room, w_pad=0.07, h_pad=0.08).execute(self._plot)
        return self._plot


def write(axes: Axes, x: float, row: float, text: str, **style: Any) -> None:
    """Write a small text in a panel's row."""
    axes.text(x, row, text, size=NOTE_POINTS, va="center_baseline", **style)


def _columns_that_fit(legend: Legend, width: float) -> int:
    add_fonts_for("".join(legend))
    widest = max(text_width(name, NOTE_POINTS) for name in legend) + _LEGEND_SAMPLE
    return max(1, min(len(legend), int(width / widest)))
