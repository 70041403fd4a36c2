"""Hand the report what the catalogue lists."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.colors import to_hex

from spatialrep.config.study import Study
from spatialrep.core import temperatures
from spatialrep.pipeline.catalogue import TABLES
from spatialrep.pipeline.entries import Plot, Table, Typeset
from spatialrep.pipeline.wiring import Placed
from spatialrep.pipeline.workshop import Workshop
from spatialrep.plots.scales import RATING, RATING_DIFFERENCE, SHARE, SHARE_DIFFERENCE, Scale
from spatialrep.report.listing import listing
from spatialrep.report.page import Exhibit, render_report
from spatialrep.report.pictures import picture_of

_SCALES = {
    "share": SHARE,
    "rating": RATING,
    "share_difference": SHARE_DIFFERENCE,
    "rating_difference": RATING_DIFFERENCE,
}


def report_of(study: Study, workshop: Workshop, outputs: Sequence[Placed]) -> str:
    """The report as HTML, with each of these outputs under its title and caption."""
    tables = {name: workshop.get(name) for name in TABLES}
    typeset, tidy = [], []
    figures: dict[str | None, list[Exhibit]] = {}
    for placed in outputs:
        output = placed.output
        if isinstance(output, Typeset):
            table = workshop.make(output)
            # Its first ingredient is the tidy table that it lays out.
            files = [*TABLES[output.needs[0]].paths(), *placed.paths]
            if table.sections:
                typeset.append(Exhibit(output.title, table.caption, _from_the_page(files), table))
        elif isinstance(output, Table) and not tables[output.name].empty:
            table = listing(output.caption, tables[output.name]) if output.is_listed else None
            tidy.append(Exhibit(output.title, output.caption, _from_the_page(placed.paths), table))
        # A figure that is named for a table draws it, and is blank without its rows.
        elif isinstance(output, Plot) and not tables.get(output.name, tables["maps"]).empty:
            figures.setdefault(placed.condition, []).append(_figure(output, placed))
    return render_report(
        study,
        tables,
        workshop.get("trials"),
        workshop.get("drawn_people"),
        {"In the paper's layout": typeset, "Row by row": tidy},
        figures,
        {name: _as_data(scale) for name, scale in _SCALES.items()},
    )


def _figure(plot: Plot, placed: Placed) -> Exhibit:
    title = plot.title
    if placed.temperature is not None:
        title += f", at {temperatures.describe(temperatures.parse(placed.temperature))}"
    content = (
        {
            "measures": plot.measures,
            "minusPeople": plot.is_minus_people,
            "condition": placed.condition,
            "temperature": placed.temperature,
        }
        if plot.measures
        else picture_of(Path(placed.paths[0]))
    )
    return Exhibit(title, plot.caption, _from_the_page(placed.paths), content)


def _from_the_page(paths: Sequence[str]) -> list[str]:
    return [Path(path).relative_to("results").as_posix() for path in paths]


def _as_data(scale: Scale) -> dict[str, Any]:
    low, high = scale.ticks[0], scale.ticks[-1]
    colours = scale.colours().to_rgba(np.linspace(low, high, 65))
    return {"low": low, "high": high, "colours": [to_hex(tuple(each)) for each in colours]}
