import pandas as pd

from spatialrep.config.people import Baseline
from spatialrep.pipeline.jobs import job
from spatialrep.sheets.tables import write_table
from spatialrep.sources.baselines import read_baseline

with job(snakemake):
    baselines = [read_baseline(Baseline(**entry)) for entry in snakemake.params.baselines]
    write_table(pd.concat(baselines), snakemake.output[0])
