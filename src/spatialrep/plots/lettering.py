"""Which fonts a text needs: installed ones for the letters that the usual fonts lack."""

import logging
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.ft2font import FT2Font

from spatialrep.plots.style import FONTS, POSTSCRIPT_FONTS

log = logging.getLogger(__name__)

# matplotlib's font of boxes. It warns of each letter that it takes from it, unless asked for it.
_BOXES = "Last Resort High-Efficiency"
# How the Unicode names of Chinese, Japanese and Korean letters begin.
_CJK = {"CJK", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH", "HIRAGANA", "KATAKANA", "HANGUL"}


def fonts_for(text: str, usual: Sequence[str] = FONTS) -> list[str]:
    """The font families to draw a text in. Warns, once for each script, if none has its letters."""
    lacking = [letter for letter in text if _fallback(letter, *usual) == _BOXES]
    # Punctuation comes with its script's font, so needs no warning of its own.
    for script in sorted(set(map(_script, lacking)) - {""}) or [""] * bool(lacking):
        _warn(script)
    return [*usual, *fallbacks(text, usual)]


def fallbacks(text: str, usual: Sequence[str] = FONTS) -> list[str]:
    """The families that a text needs after the usual ones."""
    found = {family for letter in text if (family := _fallback(letter, *usual))}
    return sorted(found, key=lambda family: (family == _BOXES, family))


@cache
def _fallback(letter: str, *usual: str) -> str | None:
    if letter.isascii() or unicodedata.category(letter) == "Cf":  # such as joiners: never drawn
        return None
    for family in usual:
        with suppress(ValueError):  # a caller's settings may name a font that is not installed
            path = fontManager.findfont(FontProperties(family=[family]), fallback_to_default=False)
            if font_manager.get_font(path).get_char_index(ord(letter)):
                return None
    having = (font for font in _installed() if ord(letter) in _codes(font))
    if (font := next(having, None)) is None:
        return _BOXES
    # Under a name of its own, matplotlib takes this very file, and does not warn of its weight.
    alias = replace(font, name=f"{font.name} {font.style} {font.weight}", weight=400)
    if alias not in fontManager.ttflist:
        fontManager.ttflist.append(alias)
    if _is_postscript(font):
        POSTSCRIPT_FONTS.add(alias.name)
    return alias.name


@cache
def _installed() -> list[FontEntry]:
    """The system's fonts, the plainest first. matplotlib's own list may be out of date."""
    paths = set(font_manager.findSystemFonts())
    for path in paths - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or only bitmaps
            fontManager.addfont(path)
    return sorted(
        (
            font
            for font in fontManager.ttflist
            if font.fname in paths and "LastResort" not in font.name.replace(" ", "")
        ),
        key=lambda font: (
            font.style != "normal",
            font.weight not in (400, "normal"),
            "Sans" not in font.name,
            not font.name.endswith("CJK SC"),  # of its regional forms, the most widely read
            font.name,
            font.fname,
        ),
    )


@cache
def _codes(font: FontEntry) -> frozenset[int]:
    return frozenset(FT2Font(font.fname, face_index=font.index).get_charmap())


def _is_postscript(font: FontEntry) -> bool:
    # Version 0.5 of this table is that of fonts without TrueType outlines.
    table = FT2Font(font.fname, face_index=font.index).get_sfnt_table("maxp")
    return table is not None and table["version"][0] == 0


def _script(letter: str) -> str:
    if unicodedata.category(letter)[0] not in "LM":
        return ""
    word = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    return "CJK" if word in _CJK else word.title()


@cache
def _warn(script: str) -> None:
    log.warning(
        "WARNING: no installed font has some %s, so figures show boxes for them. Install %s (on "
        "Debian or Ubuntu, `apt install %s`), delete results/figures, and run again.",
        {"": "symbols", "CJK": "Chinese, Japanese or Korean characters"}.get(
            script, f"{script} letters"
        ),
        f"Noto Sans {script or 'Symbols'}",
        "fonts-noto-cjk" if script == "CJK" else "fonts-noto-core",
    )
