"""A query job: one model at one temperature, from its prompts to its replies."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from spatialrep.config.models import ApiModel, LocalModel, find_entry
from spatialrep.core import temperatures
from spatialrep.pipeline.jobs import job
from spatialrep.querying.cache import Cache
from spatialrep.querying.keys import load_environment
from spatialrep.querying.lifetime import stop_gently_on_signals
from spatialrep.querying.replies import gather_replies


def run_query(snakemake: Any, kind: type[ApiModel | LocalModel], ask: Callable[..., Any]) -> None:
    load_environment()
    stop_gently_on_signals()
    model = kind(**find_entry(snakemake.config, snakemake.params.model["name"]))
    with job(snakemake, f"{model.name} t={snakemake.wildcards.temperature}"):
        scheduled = [("condition", "in", snakemake.params.conditions)]
        replies = gather_replies(
            model,
            temperatures.parse(snakemake.wildcards.temperature),
            pd.read_parquet(snakemake.input.prompts, filters=scheduled),
            Cache(Path(snakemake.params.cache_dir)),
            partial(ask, model),
        )
        replies.to_parquet(snakemake.output[0])
