"""A query job: one model at one temperature, from its prompts to its replies."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spatialrep.config.conditions import Condition
from spatialrep.config.models import ApiModel, LocalModel, find_entry
from spatialrep.config.study import Study, load_study
from spatialrep.core import temperatures
from spatialrep.pipeline.jobs import job
from spatialrep.querying.cache.lookup import look_up
from spatialrep.querying.cache.records import Reply
from spatialrep.querying.cache.shards import Cache
from spatialrep.querying.lifetime import stop_gently_on_signals
from spatialrep.querying.providers.keys import load_environment
from spatialrep.querying.providers.unmarked_thinking import check_thinking_shows
from spatialrep.querying.replies import gather_replies
from spatialrep.stimuli.prompts import list_trials


def run_query(snakemake: Any, kind: type[ApiModel | LocalModel], ask: Callable[..., Any]) -> None:
    """Write the replies to the job's trials, with `ask` for those that the cache lacks."""
    load_environment()
    stop_gently_on_signals()
    model = kind(**find_entry(snakemake.config, snakemake.params.model["name"]))
    with job(snakemake, f"{model.name} t={snakemake.wildcards.temperature}"):
        conditions = {name: Condition(**fields) for name, fields in snakemake.params.conditions}
        replies = gather_replies(
            model,
            temperatures.parse(snakemake.wildcards.temperature),
            list_trials(conditions, snakemake.params.repeats),
            Cache(Path(snakemake.params.cache_dir)),
            partial(ask, model),
            partial(_replies_in_study, load_study(snakemake.config), model),
        )
        if isinstance(model, ApiModel):
            check_thinking_shows(model, replies)
        replies.to_parquet(snakemake.output[0])


def _replies_in_study(study: Study, model: ApiModel | LocalModel) -> Iterable[Reply]:
    """Those at every temperature, since a pilot has asked at only one."""
    # A folder's version is part of its requests, and takes long to compute.
    is_folder = isinstance(model, LocalModel) and model.files()
    if is_folder or len(study.schedule(model)) == 1:
        return ()
    return look_up(study, model)[0].values()
