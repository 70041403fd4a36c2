import pandas as pd

from spatialrep.baselines import read_baseline
from spatialrep.jobs import job
from spatialrep.people import Baseline
from spatialrep.tables import write_table

with job(snakemake):
    baselines = [read_baseline(Baseline(**entry)) for entry in snakemake.params.baselines]
    write_table(pd.concat(baselines), snakemake.output[0])
