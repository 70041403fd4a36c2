from spatialrep.coding.review.corrections import read_corrections
from spatialrep.coding.review.workbook import READ, write_reviews
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.jobs import job

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    coded = read_codes(inputs.codes, READ)
    corrections = read_corrections(inputs.review or None, coded)
    write_reviews(coded, corrections, params.sample_size, params.seed, list(outputs))
