"""A model's requests in a study, and which of them the cache has."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spatialrep.config.models import ApiModel, LocalModel
from spatialrep.config.study import Study
from spatialrep.querying.cache.pending import keys_out
from spatialrep.querying.cache.records import Reply, Request
from spatialrep.querying.cache.shards import Cache
from spatialrep.querying.replies import unanswered
from spatialrep.querying.requests import build_requests
from spatialrep.stimuli.prompts import list_trials


def requests_of(study: Study, model: ApiModel | LocalModel) -> Iterator[list[Request]]:
    """The requests of a model's trials, for each of its temperatures."""
    for temperature, names in study.schedule(model).items():
        trials = list_trials({name: study.condition(name) for name in names}, study.repeats)
        yield build_requests(model, temperature, trials)


class Lookup(NamedTuple):
    """A model's cached replies by key, its requests to ask, and how many are out in batches."""

    cached: dict[str, Reply]
    missing: list[Request]
    out: int


def look_up(study: Study, model: ApiModel | LocalModel) -> Lookup:
    """Where each of a model's trials stands."""
    cached: dict[str, Reply] = {}
    lacking, out = [], set()
    for requests in requests_of(study, model):
        shard = Cache(Path(study.cache_dir)).shard(requests[0])
        # In this order, an import between the two leaves no trial looking unasked.
        out |= keys_out(shard.path.parent)
        known = shard.read()
        cached |= {request.key: known[request.key] for request in requests if request.key in known}
        lacking += unanswered(requests, known)
    missing = [request for request in lacking if request.key not in out]
    return Lookup(cached, missing, len(lacking) - len(missing))
