from spatialrep.coding.review.readings import override, read_readings
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.jobs import job

with job(snakemake):
    readings = read_readings(snakemake.input.review or None)
    trials = override(read_codes(snakemake.input.codes), readings, snakemake.params.validity)
    trials.to_parquet(snakemake.output[0])
