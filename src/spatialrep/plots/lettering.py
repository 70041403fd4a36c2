"""Installed fonts for the letters that DejaVu lacks. matplotlib falls back on them in turn."""

import logging
import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import cache

import matplotlib
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font

from spatialrep.plots.style import POSTSCRIPT_FONTS

log = logging.getLogger(__name__)

# Those of Linux, macOS and Windows; "{}" stands for a script. Each family in `font.family` slows
# every text down, so one is added only when it is needed.
_USUAL_FONTS = (
    *("Noto Sans {}", "Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "Noto Sans SC"),
    *("Noto Sans JP", "Noto Sans KR", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Lohit {}"),
    *("PingFang SC", "Hiragino Sans GB", "Apple SD Gothic Neo", "{} Sangam MN", "Thonburi"),
    *("Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Droid Sans Fallback"),
    *("Arial Unicode MS", "Noto Sans", "Noto Sans Math", "Apple Symbols", "Segoe UI Symbol"),
    *("Noto Sans Symbols", "Noto Sans Symbols2", "Noto Sans Symbols 2"),
)
# matplotlib's font of boxes. It warns of each letter that it takes from it, unless asked for it.
_BOXES = "Last Resort High-Efficiency"


def add_fonts_for(text: str) -> None:
    """Extend `font.family` with what a text needs, until `styled` or an `rc_context` ends.

    Warns, once for each script, if no font has its letters.
    """
    if text.isascii():
        return
    lacking = beyond_dejavu(text)
    families = [*matplotlib.rcParams["font.family"], "DejaVu Sans"]  # which ships with matplotlib
    for name in (name.format(script) for script in _scripts(lacking) for name in _USUAL_FONTS):
        if (font := _installed(name)) and (found := lacking - _lacking(font, lacking)):
            families.append(name)
            lacking -= found
    for script in _scripts(lacking):
        _warn(script)
        families.append(_BOXES)
    families.sort(key=lambda family: family == _BOXES)
    matplotlib.rcParams["font.family"] = list(dict.fromkeys(families))


def beyond_dejavu(text: str) -> set[str]:
    """The letters of a text that need another font. Joiners and their like are never drawn."""
    letters = {each for each in text if not each.isascii() and unicodedata.category(each) != "Cf"}
    return letters and _lacking(_font("DejaVu Sans"), letters)


def _lacking(font: FT2Font, letters: set[str]) -> set[str]:
    return {letter for letter in letters if not font.get_char_index(ord(letter))}


def _font(family: str) -> FT2Font:
    return font_manager.get_font(fontManager.findfont(FontProperties(family=[family])))


@cache
def _installed(family: str) -> FT2Font | None:
    _list_new_fonts()
    if not (faces := [face for face in fontManager.ttflist if face.name == family]):
        return None
    if not any(face.weight in (400, "normal") for face in faces):
        fontManager.ttflist.append(replace(faces[0], weight=400))  # or matplotlib warns of it
    font = _font(family)
    # Version 0.5 of this table is that of fonts without TrueType outlines.
    if (table := font.get_sfnt_table("maxp")) and table["version"][0] == 0:
        POSTSCRIPT_FONTS.add(family)
    return font


@cache
def _list_new_fonts() -> None:
    """matplotlib keeps its list from its first run, so would miss a font installed since."""
    for path in sorted({*font_manager.findSystemFonts()} - {f.fname for f in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):  # damaged, or only bitmaps
            fontManager.addfont(path)


def _scripts(letters: set[str]) -> list[str]:
    """As Noto's fonts name them. Punctuation comes with its script's font."""
    scripts = {
        "CJK"
        if unicodedata.east_asian_width(letter) in "WFH"
        else unicodedata.name(letter, "Symbols").split()[0].title()
        for letter in letters
        if unicodedata.category(letter)[0] in "LM"
    }
    return sorted(scripts) or ["Symbols"] * bool(letters)


@cache
def _warn(script: str) -> None:
    log.warning(
        "WARNING: no installed font has some %s, so figures show boxes for them. Install Noto Sans "
        "%s (on Debian or Ubuntu, `apt install %s`), delete results/figures, and run again.",
        {"Symbols": "symbols", "CJK": "Chinese, Japanese or Korean characters"}.get(
            script, f"{script} letters"
        ),
        script,
        "fonts-noto-cjk" if script == "CJK" else "fonts-noto-core",
    )
