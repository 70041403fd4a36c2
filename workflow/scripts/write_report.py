from pathlib import Path

import pandas as pd

from spatialrep.jobs import job
from spatialrep.report.explorer import TRIAL_COLUMNS
from spatialrep.report.page import render_report
from spatialrep.tables import read_table

with job(snakemake):
    page = render_report(
        {Path(path).stem: read_table(path) for path in snakemake.input.tables},
        pd.read_parquet(snakemake.input.trials, columns=TRIAL_COLUMNS),
        [path for path in snakemake.input.figures if path.endswith(".png")],
        {Path(path).stem: Path(path).read_text("utf-8") for path in snakemake.input.captions},
        snakemake.params.settings,
    )
    Path(snakemake.output[0]).write_text(page, encoding="utf-8")
