import pandas as pd

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.jobs import job
from spatialrep.trials import as_replies

with job(snakemake):
    parts = [pd.read_parquet(path) for path in snakemake.input.codes]
    # A study of published maps alone has no trials, but the table keeps its columns.
    parts = parts or [code_replies(as_replies(pd.DataFrame()), load_lexicon(), "strict")]
    pd.concat(parts, ignore_index=True).to_parquet(snakemake.output[0])
