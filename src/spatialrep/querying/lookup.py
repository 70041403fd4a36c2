"""A model's requests in a study, and which of them the cache has."""

from collections.abc import Iterator
from pathlib import Path

from spatialrep.config.models import ApiModel, LocalModel
from spatialrep.config.study import Study
from spatialrep.querying.cache import Cache
from spatialrep.querying.records import Reply, Request
from spatialrep.querying.replies import unanswered
from spatialrep.querying.requests import build_requests
from spatialrep.stimuli.prompts import list_trials


def requests_of(study: Study, model: ApiModel | LocalModel) -> Iterator[list[Request]]:
    """The requests of a model's trials, for each of its temperatures."""
    for temperature, names in study.schedule(model).items():
        trials = list_trials({name: study.condition(name) for name in names}, study.repeats)
        yield build_requests(model, temperature, trials)


def look_up(study: Study, model: ApiModel | LocalModel) -> tuple[dict[str, Reply], list[Request]]:
    """The cached replies to a model's trials, by key, and the requests that have none."""
    cached: dict[str, Reply] = {}
    missing = []
    for requests in requests_of(study, model):
        known = Cache(Path(study.cache_dir)).shard(requests[0]).read()
        cached |= {request.key: known[request.key] for request in requests if request.key in known}
        missing += unanswered(requests, known)
    return cached, missing
