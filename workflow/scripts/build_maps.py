import pandas as pd

from spatialrep.analysis.measures import TRIAL_COLUMNS, build_maps
from spatialrep.core.groups import GROUP, in_model_order
from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import write_table
from spatialrep.sources.published import published_maps

with job(snakemake):
    trials = pd.read_parquet(snakemake.input.trials, columns=[*GROUP, *TRIAL_COLUMNS])
    published = [published_maps(snakemake.input.published, **m) for m in snakemake.params.published]
    maps = in_model_order([build_maps(trials), *published], snakemake.params.models)
    write_table(maps, snakemake.output[0])
