from pathlib import Path

import pandas as pd

from spatialrep.pipeline.figure_files import FOLDER, condition_of, name_of
from spatialrep.pipeline.jobs import job
from spatialrep.report.explorer import TRIAL_COLUMNS
from spatialrep.report.page import FigureFile, render_report
from spatialrep.sheets.tables import read_table

with job(snakemake):
    captions = {Path(path).stem: Path(path).read_text("utf-8") for path in snakemake.input.captions}
    figures = [
        FigureFile(
            path, condition_of(path.relative_to(FOLDER).parent.name), captions[name_of(path)]
        )
        for path in map(Path, snakemake.input.figures)
        if path.suffix == ".png"
    ]
    page = render_report(
        {Path(path).stem: read_table(path) for path in snakemake.input.tables},
        pd.read_parquet(snakemake.input.trials, columns=TRIAL_COLUMNS),
        figures,
        captions,
        snakemake.params.settings,
    )
    Path(snakemake.output[0]).write_text(page, encoding="utf-8")
