"""Draw a figure for each condition and temperature that a job's outputs name."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from spatialrep.core.groups import select
from spatialrep.pipeline.runs import figure_at
from spatialrep.plots.style import save


def draw_each(
    outputs: Iterable[str], name: str, plot: Callable[..., Figure], *tables: pd.DataFrame
) -> None:
    """Save `plot` of each figure's own rows of the tables, for the outputs of this name."""
    for png in (Path(path) for path in outputs if path.endswith(".png")):
        if (figure := figure_at(str(png))).name == name:
            rows = (select(table, figure.condition, figure.temperature) for table in tables)
            save(plot(*rows), [png, png.with_suffix(".pdf")])
