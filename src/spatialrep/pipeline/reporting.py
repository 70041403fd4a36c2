"""Hand the report what the catalogue lists."""

from collections.abc import Sequence
from pathlib import Path

from spatialrep.config.conditions import PAPER
from spatialrep.config.study import Study
from spatialrep.pipeline.catalogue import TABLES
from spatialrep.pipeline.entries import Plot, Typeset
from spatialrep.pipeline.wiring import Placed
from spatialrep.pipeline.workshop import Workshop
from spatialrep.report.layout import listing
from spatialrep.report.page import FigureFile, render_report


def report_of(study: Study, workshop: Workshop, outputs: Sequence[Placed]) -> str:
    """The report as HTML, with each of these outputs under its title and caption."""
    tables = {name: workshop.get(name) for name in TABLES}
    typeset = [each.output for each in outputs if isinstance(each.output, Typeset)]
    shown = [(each.title, workshop.make(each)) for each in typeset] + [
        (table.title, listing(table.caption, tables[name]))
        for name, table in TABLES.items()
        if table.is_listed and not tables[name].empty
    ]
    figures = [
        FigureFile(Path(each.paths[0]), each.condition or PAPER, each.output.caption)
        for each in outputs
        if isinstance(each.output, Plot)
    ]
    settings = study.model_dump(mode="json", exclude_none=True)
    return render_report(tables, workshop.get("trials"), figures, shown, settings)
