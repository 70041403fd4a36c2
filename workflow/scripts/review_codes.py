from pathlib import Path

from spatialrep.coding.review.readings import read_readings
from spatialrep.coding.review.workbook import write_review
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.rescue import seal_sheet

with job(snakemake):
    coded = read_codes(snakemake.input.codes)
    readings = read_readings(snakemake.input.review or None)
    draw = snakemake.params.sample_size, snakemake.params.seed
    write_review(coded, readings, *draw, Path(snakemake.output.sheet))
    seal_sheet()
