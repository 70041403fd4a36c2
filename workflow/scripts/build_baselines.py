from spatialrep.config.people import Baseline
from spatialrep.pipeline.baselines import baselines_table
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.stored import stored_participants
from spatialrep.sheets.tables import write_table

inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params

with job(snakemake):
    baselines = [Baseline(**each) for each in params.baselines]
    write_table(
        baselines_table(baselines, stored_participants(inputs.participants)), outputs.baselines
    )
