"""The look that all plots share, and how they are written to disk."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

FONT = "DejaVu Sans"  # ships with matplotlib, so text takes the same room on every machine
TITLE_POINTS = 11.0
LABEL_POINTS = 8.0
NOTE_POINTS = 7.0
INK = "0.15"
MUTED = "0.38"
RULE = "0.72"
BLUE, ORANGE, GREEN = "#0173b2", "#de8f05", "#029e73"  # from seaborn's "colorblind" palette

_SETTINGS: dict[str, Any] = {
    "font.family": FONT,
    "font.size": LABEL_POINTS,
    "text.parse_math": False,
    "axes.labelsize": LABEL_POINTS,
    "axes.linewidth": 0.6,
    "grid.color": "0.88",
    "grid.linewidth": 0.5,
    "xtick.labelsize": NOTE_POINTS,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.labelsize": NOTE_POINTS,
    "ytick.major.size": 2.5,
    "ytick.major.width": 0.6,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # TrueType: publishers refuse the default, Type 3
}
_SAVE_OPTIONS: dict[str, dict[str, Any]] = {
    ".png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},
    ".pdf": {"metadata": {"CreationDate": None, "Creator": None, "Producer": None}},
}


@contextmanager
def styled() -> Iterator[None]:
    """Seaborn's "ticks" style at print sizes, whatever the user's own matplotlibrc says."""
    # matplotlib's copy of the style spares every plot the import of seaborn and scipy.stats.
    with matplotlib.style.context(["default", "seaborn-v0_8-ticks", _SETTINGS]):
        yield


@styled()
def save(plot: Figure, paths: Iterable[str | Path]) -> None:
    """Write a plot to each PNG or PDF path; the same plot always gives the same bytes."""
    for path in map(Path, paths):
        options = _SAVE_OPTIONS.get(path.suffix.lower())
        if options is None:
            raise ValueError(f"cannot save a plot as {path}: the name must end in .png or .pdf")
        path.parent.mkdir(parents=True, exist_ok=True)
        plot.savefig(path, **options)
