from pathlib import Path

from spatialrep.config.conditions import Condition
from spatialrep.pipeline.jobs import job
from spatialrep.sources.reply_files import replies_of_model

with job(snakemake):
    conditions = {name: Condition(**each) for name, each in snakemake.params.conditions.items()}
    replies = replies_of_model(snakemake.params.name, Path(snakemake.input[0]), conditions)
    replies.to_parquet(snakemake.output[0])
