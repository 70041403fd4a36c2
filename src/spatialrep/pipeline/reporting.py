"""Hand the page a study's tables and figures, each under its title and caption."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex

from spatialrep.config.study import Study
from spatialrep.core import temperatures
from spatialrep.core.people import People
from spatialrep.pipeline.captions import Caption, Captions
from spatialrep.pipeline.runs import FigureName, figure_at
from spatialrep.plots.scales import RATING, RATING_DIFFERENCE, SHARE, SHARE_DIFFERENCE, Scale
from spatialrep.report.layout import typeset_tables
from spatialrep.report.listing import listing
from spatialrep.report.page import Exhibit, render_report
from spatialrep.report.pictures import picture_of

_SCALES = {
    "share": SHARE,
    "rating": RATING,
    "share_difference": SHARE_DIFFERENCE,
    "rating_difference": RATING_DIFFERENCE,
}


def report_of(
    study: Study,
    tables: Mapping[str, pd.DataFrame],
    trials: pd.DataFrame,
    people: People,
    captions: Captions,
    of_the_study: Sequence[str],
    of_conditions: Sequence[str],
) -> str:
    """The report as HTML. The last two are the paths of the figures."""
    typeset, tidy = [], []
    for name, layout in typeset_tables(tables).items():
        about = captions.of(f"{name}.tex")
        files = [f"tables/{each}" for each in (f"{about.source}.csv", f"{name}.tex", f"{name}.md")]
        typeset += [Exhibit(about.title, layout.caption, files, layout)] * bool(layout.sections)
    for path in sorted((f"tables/{name}.csv" for name in tables), key=captions.order):
        if not (rows := tables[Path(path).stem]).empty:
            about = captions.of(path)
            listed = listing(about.caption, rows) if about.is_listed else None
            tidy.append(Exhibit(about.title, about.caption, [path], listed))
    figures: dict[str | None, list[Exhibit]] = {}
    pngs = [path for path in (*of_the_study, *of_conditions) if path.endswith(".png")]
    for path in sorted(pngs, key=captions.order):
        figure = figure_at(path)
        # A figure that is named for a table draws it, and is blank without its rows.
        if not tables.get(figure.name, tables["maps"]).empty:
            condition = None if path in of_the_study else figure.condition
            exhibit = _figure(Path(path), figure, condition, captions.of(path))
            figures.setdefault(condition, []).append(exhibit)
    exhibits = {"In the paper's layout": typeset, "Row by row": tidy}
    scales = {name: _as_data(scale) for name, scale in _SCALES.items()}
    return render_report(study, tables, trials, people, exhibits, figures, scales)


def _figure(png: Path, figure: FigureName, condition: str | None, about: Caption) -> Exhibit:
    title = about.title
    if figure.temperature is not None:
        title += f", at {temperatures.describe(temperatures.parse(figure.temperature))}"
    maps = {
        "measures": about.measures,
        "minusPeople": about.is_minus_people,
        "condition": condition,
        "temperature": figure.temperature,
    }
    files = [each.relative_to("results").as_posix() for each in (png, png.with_suffix(".pdf"))]
    return Exhibit(title, about.caption, files, maps if about.measures else picture_of(png))


def _as_data(scale: Scale) -> dict[str, Any]:
    low, high = scale.ticks[0], scale.ticks[-1]
    colours = scale.colours().to_rgba(np.linspace(low, high, 65))
    return {"low": low, "high": high, "colours": [to_hex(tuple(each)) for each in colours]}
