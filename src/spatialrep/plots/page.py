"""A plot laid out by hand, in inches from its top left corner.

matplotlib's layout engines draw everything an extra time to measure it, and each Axes costs more
than the map inside it. A page needs neither, and grows downward as it is filled.
"""

from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, ScaledTranslation

from spatialrep.plots.labels import NOTHING_TO_SHOW, Label
from spatialrep.plots.style import INK, LABEL_POINTS, MUTED, NOTE_POINTS, TITLE_POINTS
from spatialrep.plots.wrapping import LINE_SPACING, text_height, wrap

MARGIN = 0.18
MIN_WIDTH = 4.6
_DESCENT, _NOTE_DESCENT = 0.035, 0.022
# matplotlib 3.11 embeds the font a second time for an "fi" or any glyph outside ASCII, which
# doubles the time that a small PDF takes.
_NO_LIGATURES = {"fontfeatures": ("-liga",)} if hasattr(Text, "set_fontfeatures") else {}


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


class Page:
    """Starts with a title. `left` centres the content, and `filled` is how far down it reaches."""

    def __init__(self, content_width: float, title: str, subtitle: str) -> None:
        self.width = max(content_width + 2 * MARGIN, MIN_WIDTH)
        self.left = (self.width - content_width) / 2
        self.filled = MARGIN
        self.plot = Figure()
        self._boxes: dict[Axes, Box] = {}
        self._inches = (
            Affine2D().scale(1, -1)
            + self.plot.dpi_scale_trans
            + ScaledTranslation(0, 1, self.plot.transFigure)  # type: ignore[arg-type]
        )
        self.paragraph(title, TITLE_POINTS, INK)
        self.paragraph(subtitle, LABEL_POINTS, MUTED)
        self.filled += 0.1

    def add(self, artist: Artist) -> None:
        """Add an artist whose coordinates are inches on this page."""
        artist.set_transform(self._inches)
        self.plot.add_artist(artist)

    def axes(self, box: Box) -> Axes:
        axes = self.plot.add_axes((0, 0, 1, 1))
        self._boxes[axes] = box
        return axes

    def text(self, x: float, y: float, text: str, points: float, **style: Any) -> None:
        """Write a text, centred on the point unless `ha` or `va` says otherwise."""
        if text:
            style = {"ha": "center", "va": "center", **_NO_LIGATURES, **style}
            self.add(Text(x, y, text, size=points, linespacing=LINE_SPACING, **style))

    def label(self, x: float, top: float, label: Label, align: str) -> None:
        note_top = top + label.name_height
        bottom = top + label.height
        # Placed by the last baseline, so that neighbours line up whatever their letters.
        self.text(x, note_top - _DESCENT, label.name, LABEL_POINTS, ha=align, va="baseline")
        self.text(
            x, bottom - _NOTE_DESCENT, label.note, NOTE_POINTS, ha=align, va="baseline", color=MUTED
        )

    def paragraph(self, text: str, points: float, colour: str) -> None:
        """Write across the page, under all that is there."""
        lines = wrap(text, self.width - 2 * MARGIN, points)
        self.text(MARGIN, self.filled, lines, points, ha="left", va="top", color=colour)
        self.filled += text_height(lines, points) + 0.04

    def finish(self) -> Figure:
        """Cut the page to its content."""
        height = self.filled + MARGIN
        self.plot.set_size_inches(self.width, height)
        for axes, box in self._boxes.items():
            left, bottom = box.left / self.width, 1 - box.bottom / height
            axes.set_position((left, bottom, box.width / self.width, box.height / height))
        return self.plot


def empty_page(title: str) -> Figure:
    return Page(0, title, NOTHING_TO_SHOW).finish()
