from pathlib import Path

from spatialrep.coding.table import read_codes
from spatialrep.jobs import job
from spatialrep.review.agreement import agreement_table
from spatialrep.review.readings import read_readings
from spatialrep.review.rescue import seal_sheet
from spatialrep.review.workbook import write_review
from spatialrep.tables import write_table

with job(snakemake):
    coded = read_codes(snakemake.input.codes)
    readings = read_readings(snakemake.input.review or None)
    draw = snakemake.params.sample_size, snakemake.params.seed
    write_review(coded, readings, *draw, Path(snakemake.output.sheet))
    seal_sheet()
    write_table(agreement_table(coded, readings), snakemake.output.agreement)
