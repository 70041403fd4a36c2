import pandas as pd

from spatialrep.coding.review.readings import read_readings
from spatialrep.coding.review.workbook import write_reviews
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.jobs import job

with job(snakemake):
    coded = pd.concat(
        [read_codes(snakemake.input.codes), pd.read_parquet(snakemake.input.people)],
        ignore_index=True,
    )
    readings = read_readings(snakemake.input.review or None, coded)
    draw = snakemake.params.sample_size, snakemake.params.seed
    write_reviews(coded, readings, *draw, list(snakemake.output))
