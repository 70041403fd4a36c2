"""The look that all plots share, and how they are written to disk."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from spatialrep.plots import png

# The families of PostScript outlines that `lettering` has added, such as Noto Sans CJK.
POSTSCRIPT_FONTS: set[str] = set()
TITLE_POINTS = 11.0
LABEL_POINTS = 8.0
NOTE_POINTS = 7.0
INK = "0.15"
MUTED = "0.38"
RULE = "0.72"
BLUE, ORANGE, GREEN = "#0173b2", "#de8f05", "#029e73"  # from seaborn's "colorblind" palette

_SETTINGS: dict[str, Any] = {
    "font.family": ["DejaVu Sans Latin"],  # see fonts/README.md; `lettering` adds to it
    "font.size": LABEL_POINTS,
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # so that a text takes the same room in the PNG and the PDF
    "axes.labelsize": LABEL_POINTS,
    "axes.titley": 1.0,  # or each drawing seeks a place for titles that no Axes has
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.fontsize": NOTE_POINTS,
    "legend.borderaxespad": 1.0,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.4,
    "xtick.labelsize": NOTE_POINTS,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.labelsize": NOTE_POINTS,
    "ytick.major.size": 2.5,
    "ytick.major.width": 0.6,
    "figure.dpi": 300,
    "pdf.fonttype": 42,  # TrueType: publishers refuse the default, Type 3
}


@contextmanager
def styled() -> Iterator[None]:
    """Seaborn's "ticks" style at print sizes, whatever the user's own matplotlibrc says."""
    _register_font()
    # matplotlib's copy of the style spares every plot the import of seaborn and scipy.stats.
    with matplotlib.style.context(["default", "seaborn-v0_8-ticks", _SETTINGS]):
        yield


@styled()
def save(plot: Figure, paths: Iterable[str | Path]) -> None:
    """Write a plot to each PNG or PDF path; the same plot always gives the same bytes."""
    for path in map(Path, paths):
        write = {".png": _write_png, ".pdf": _write_pdf}.get(path.suffix.lower())
        if write is None:
            raise ValueError(f"cannot save a plot as {path}: the name must end in .png or .pdf")
        path.parent.mkdir(parents=True, exist_ok=True)
        write(plot, path)


def _write_png(plot: Figure, path: Path) -> None:
    canvas = plot.canvas if isinstance(plot.canvas, FigureCanvasAgg) else FigureCanvasAgg(plot)
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    path.write_bytes(png.encode(pixels, plot.dpi))
    FigureCanvasAgg(plot)  # frees the pixels now, so that the next plot can use their memory


def _write_pdf(plot: Figure, path: Path) -> None:
    # matplotlib would embed PostScript outlines as if they were TrueType, which is no valid PDF.
    texts = plot.findobj(Text) if POSTSCRIPT_FONTS else []
    is_type_3 = any(POSTSCRIPT_FONTS.intersection(text.get_fontfamily()) for text in texts)
    with matplotlib.rc_context({"pdf.fonttype": 3} if is_type_3 else {}):
        plot.savefig(path, metadata={"CreationDate": None, "Creator": None, "Producer": None})


@cache
def _register_font() -> None:
    fontManager.addfont(Path(__file__).parent / "fonts" / "DejaVuSansLatin.ttf")
