import json
from pathlib import Path

from spatialrep.config.conditions import Condition
from spatialrep.pipeline.jobs import job
from spatialrep.pipeline.plan import task_runs_in
from spatialrep.sources.reply_files import replies_of_model

with job(snakemake):
    conditions = {name: Condition(**each) for name, each in snakemake.params.conditions.items()}
    replies = replies_of_model(snakemake.params.name, Path(snakemake.input[0]), conditions)
    replies.to_parquet(snakemake.output.replies)
    Path(snakemake.output.task_runs).write_text(json.dumps(task_runs_in(replies)))
