from spatialrep.coding.review.corrections import override, read_corrections
from spatialrep.coding.table import read_codes
from spatialrep.pipeline.collection import check_trials
from spatialrep.pipeline.jobs import job

with job(snakemake):
    coded = read_codes(snakemake.input.codes)
    corrections = read_corrections(
        snakemake.input.review or None, coded, snakemake.params.baselines
    )
    trials = override(coded, corrections, snakemake.params.validity)
    check_trials(trials, snakemake.params.pooled_versions)
    trials.to_parquet(snakemake.output[0])
