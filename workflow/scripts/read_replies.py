import json
from pathlib import Path

from spatialrep.config.conditions import Condition
from spatialrep.core import temperatures
from spatialrep.pipeline.jobs import job
from spatialrep.sources.reply_files import replies_of_model

with job(snakemake):
    conditions = {name: Condition(**each) for name, each in snakemake.params.conditions.items()}
    replies = replies_of_model(snakemake.params.name, Path(snakemake.input[0]), conditions)
    replies.to_parquet(snakemake.output.replies)
    runs = replies[["condition", "temperature", "task"]].drop_duplicates().to_numpy()
    listing = [(condition, temperatures.label(degree), task) for condition, degree, task in runs]
    Path(snakemake.output.task_runs).write_text(json.dumps(listing))
