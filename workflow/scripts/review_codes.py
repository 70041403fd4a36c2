import pandas as pd

from spatialrep.coding.review.corrections import read_corrections
from spatialrep.coding.review.workbook import write_reviews
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.jobs import job

with job(snakemake):
    coded = pd.concat(
        [read_codes(snakemake.input.codes), pd.read_parquet(snakemake.input.people)],
        ignore_index=True,
    )
    corrections = read_corrections(snakemake.input.review or None, coded)
    draw = snakemake.params.sample_size, snakemake.params.seed
    write_reviews(coded, corrections, *draw, list(snakemake.output))
