import pandas as pd

from spatialrep.analysis import usage
from spatialrep.analysis.doubts import warn_of_doubts
from spatialrep.coding import counts
from spatialrep.core.groups import GROUP
from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import write_table

with job(snakemake):
    columns = [*GROUP, *usage.TRIAL_COLUMNS, *counts.TRIAL_COLUMNS]
    trials = pd.read_parquet(snakemake.input.trials, columns=columns)
    write_table(usage.usage_table(trials), snakemake.output.usage)
    coding = counts.coding_table(trials)
    write_table(coding, snakemake.output.coding)
    warn_of_doubts(coding)
