"""Breaking text into lines by its printed width, before anything is drawn."""

import re
from functools import cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from spatialrep.plots.style import FONTS

_LINE_SPACING = 1.22  # a little over matplotlib's own
_POINTS_PER_INCH = 72
# Model names seldom hold spaces, so a line may also end after their usual separators.
_BREAKS = re.compile(r"(?<=[ \-_/:\\])")


def text_width(line: str, points: float) -> float:
    """The width of one line, in inches."""
    return sum(map(_advance, line)) * points / _POINTS_PER_INCH


def text_height(text: str, points: float) -> float:
    """The height of a text's lines, in inches."""
    return len(text.splitlines()) * _LINE_SPACING * points / _POINTS_PER_INCH


def wrap(text: str, width: float, points: float) -> str:
    """The text in lines of at most `width` inches. Nothing is left out."""
    lines = [""]
    for word in _BREAKS.split(" ".join(text.split())):
        fits_a_line = text_width(word.rstrip(), points) <= width
        for piece in [word] if fits_a_line else word:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), points) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.strip() for line in lines)


@cache
def _advance(character: str) -> float:
    """The room that a character takes, as a share of the font size."""
    font = FontProperties(family=FONTS, size=1)
    # The bars make a space, and a letter's side bearings, count.
    with_it, without_it = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{character}|", "||")
    )
    return with_it - without_it
