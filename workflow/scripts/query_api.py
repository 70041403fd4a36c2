from functools import partial
from pathlib import Path

import pandas as pd

from spatialrep import temperatures
from spatialrep.jobs import job
from spatialrep.models import ApiModel, find_entry
from spatialrep.querying.ask_api import ask_api
from spatialrep.querying.cache import Cache
from spatialrep.querying.keys import load_environment
from spatialrep.querying.replies import gather_replies

load_environment()
model = ApiModel(**find_entry(snakemake.config, snakemake.params.model["name"]))
with job(snakemake, f"{model.name} t={snakemake.wildcards.temperature}"):
    replies = gather_replies(
        model,
        temperatures.parse(snakemake.wildcards.temperature),
        pd.read_parquet(
            snakemake.input.prompts, filters=[("condition", "in", snakemake.params.conditions)]
        ),
        Cache(Path(snakemake.params.cache_dir)),
        partial(ask_api, model),
    )
    replies.to_parquet(snakemake.output[0])
