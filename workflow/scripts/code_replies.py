import pandas as pd

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_trials
from spatialrep.pipeline.jobs import job

with job(snakemake):
    lexicon = load_lexicon(snakemake.input.lexicon or None)
    replies = pd.read_parquet(snakemake.input.replies)
    code_trials(replies, lexicon, snakemake.params.validity).to_parquet(snakemake.output[0])
