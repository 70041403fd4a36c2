"""Breaking text into lines by its printed width, before anything is drawn.

`wrap` also adds the fonts that a text needs, so wrap it within `styled`, and then draw it.
"""

import re
import unicodedata
from functools import cache
from itertools import pairwise

import matplotlib
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from spatialrep.plots.lettering import add_fonts_for, beyond_dejavu

_LINE_SPACING = 1.22  # a little over matplotlib's own
_TALL_LINE_SPACING = 1.5  # for other fonts' letters, which may reach higher and lower
_POINTS_PER_INCH = 72
# Model names seldom hold spaces, so a line may also end after their usual separators.
_BREAKS = re.compile(r"(?<=[ \-_/:\\])")
# Chinese and Japanese have no spaces, and break beside any character but inside punctuation.
_WIDE = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_WIDE_BREAKS = re.compile(
    rf"(?:(?<={_WIDE})|(?={_WIDE}))(?<![(\[“‘（「『《【])(?![ ,.:;!?)\]”’，。、：；！？）」』》】])"
)
_VIRAMA = 9  # the combining class of the marks that join two Indic consonants


def text_width(line: str, points: float, first_fonts: tuple[str, ...] = ()) -> float:
    """The width of one line, in inches. `first_fonts` go before the style's own."""
    fonts = *first_fonts, *matplotlib.rcParams["font.family"]
    # Other scripts may join their letters, so are measured a word at a time.
    pieces = _words(line) if beyond_dejavu(line) else line
    return sum(_advance(piece, *fonts) for piece in pieces) * points / _POINTS_PER_INCH


def text_height(text: str, points: float) -> float:
    """The height of a text's lines, in inches."""
    spacing = _TALL_LINE_SPACING if beyond_dejavu(text) else _LINE_SPACING
    return len(text.splitlines()) * spacing * points / _POINTS_PER_INCH


def wrap(text: str, width: float, points: float, first_fonts: tuple[str, ...] = ()) -> str:
    """The text in lines of at most `width` inches. Nothing is left out."""
    add_fonts_for(text)
    lines = [""]
    for word in _words(" ".join(text.split())):
        fits_a_line = text_width(word.rstrip(), points, first_fonts) <= width
        for piece in [word] if fits_a_line else _letters(word):
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), points, first_fonts) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.strip() for line in lines)


def _words(text: str) -> list[str]:
    return [word for part in _BREAKS.split(text) for word in _WIDE_BREAKS.split(part) if word]


def _letters(word: str) -> list[str]:
    """A word's letters, each with its marks and whatever it is joined to."""
    letters = [word[0]]
    for before, character in pairwise(word):
        if unicodedata.category(character)[0] == "M" or unicodedata.combining(before) == _VIRAMA:
            letters[-1] += character
        else:
            letters.append(character)
    return letters


@cache
def _advance(piece: str, *fonts: str) -> float:
    """The room that a character or a word takes, as a share of the font size."""
    font = FontProperties(family=list(fonts), size=1)
    # The bars make a space, and a letter's side bearings, count.
    with_it, without_it = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{piece}|", "||")
    )
    return with_it - without_it
