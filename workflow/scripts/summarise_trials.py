import pandas as pd

from spatialrep import usage
from spatialrep.groups import GROUP
from spatialrep.jobs import job
from spatialrep.tables import write_table

with job(snakemake):
    trials = pd.read_parquet(snakemake.input.trials, columns=[*GROUP, *usage.TRIAL_COLUMNS])
    write_table(usage.usage_table(trials), snakemake.output.usage)
