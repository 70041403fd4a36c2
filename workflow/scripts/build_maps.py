import pandas as pd

from spatialrep.groups import GROUP, in_model_order
from spatialrep.jobs import job
from spatialrep.measures import TRIAL_COLUMNS, build_maps
from spatialrep.published import published_maps
from spatialrep.tables import write_table

with job(snakemake):
    trials = pd.read_parquet(snakemake.input.trials, columns=[*GROUP, *TRIAL_COLUMNS])
    published = [published_maps(snakemake.input.published, **m) for m in snakemake.params.published]
    maps = in_model_order([build_maps(trials), *published], snakemake.params.models)
    write_table(maps, snakemake.output[0])
