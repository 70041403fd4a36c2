from pathlib import Path

import pandas as pd

from spatialrep.coding.review.readings import read_readings
from spatialrep.coding.review.workbook import write_review
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.rescue import seal_sheet

with job(snakemake):
    coded = pd.concat(
        [read_codes(snakemake.input.codes), pd.read_parquet(snakemake.input.people)],
        ignore_index=True,
    )
    readings = read_readings(snakemake.input.review or None)
    draw = snakemake.params.sample_size, snakemake.params.seed
    write_review(coded, readings, *draw, Path(snakemake.output.sheet))
    seal_sheet()
