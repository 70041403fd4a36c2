from spatialrep.coding.review.readings import override, read_readings
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.collection import check_trials
from spatialrep.pipeline.jobs import job

with job(snakemake):
    coded = read_codes(snakemake.input.codes)
    readings = read_readings(snakemake.input.review or None, coded, snakemake.params.baselines)
    trials = override(coded, readings, snakemake.params.validity)
    check_trials(trials, snakemake.params.pooled_versions)
    trials.to_parquet(snakemake.output[0])
