from spatialrep.coding.table import read_codes
from spatialrep.jobs import job
from spatialrep.review.readings import override, read_readings

with job(snakemake):
    readings = read_readings(snakemake.input.review or None)
    trials = override(read_codes(snakemake.input.codes), readings, snakemake.params.validity)
    trials.to_parquet(snakemake.output[0])
