"""The key under a plot."""

from collections.abc import Mapping
from typing import Any

from matplotlib.lines import Line2D

from spatialrep.plots.page import MARGIN, Page
from spatialrep.plots.style import NOTE_POINTS
from spatialrep.plots.wrapping import text_width

_SAMPLE_WIDTH = 0.24
_LINE_HEIGHT = 0.19

Style = dict[str, Any]


def swatch(colour: str) -> Style:
    return {"marker": "s", "markersize": 8, "markeredgewidth": 0, "color": colour}


def draw_key(page: Page, entries: Mapping[str, Style]) -> None:
    """Each style is that of a matplotlib line: with a marker it is shown as one point."""
    widths = {name: _SAMPLE_WIDTH + text_width(name, NOTE_POINTS) + 0.25 for name in entries}
    left = start = max(MARGIN, (page.width - sum(widths.values())) / 2)
    for name, style in entries.items():
        if left + widths[name] > page.width and left > start:
            left, page.filled = start, page.filled + _LINE_HEIGHT
        middle = page.filled + _LINE_HEIGHT / 2
        ends = [left + _SAMPLE_WIDTH / 2] if "marker" in style else [left, left + _SAMPLE_WIDTH]
        page.add(Line2D(ends, [middle] * len(ends), **style))
        page.text(left + _SAMPLE_WIDTH + 0.05, middle, name, NOTE_POINTS, ha="left")
        left += widths[name]
    page.filled += _LINE_HEIGHT
