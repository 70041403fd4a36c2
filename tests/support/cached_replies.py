"""Fill a study's cache directly, for tests of the workflow that need no request to be sent."""

from types import SimpleNamespace

from responders import truthful

from spatialrep.config.study import read_study
from spatialrep.querying.cache.records import Reply
from spatialrep.querying.cache.shards import Cache
from spatialrep.querying.replies import unanswered
from spatialrep.querying.requests import build_requests
from spatialrep.stimuli.prompts import list_trials


def query_jobs(folder):
    """The shard and the requests of each query job of a configured `StudyFolder`."""
    study = read_study([folder.path / "mine.yaml"])
    for model in study.models:
        for temperature, names in study.schedule(model).items():
            trials = list_trials({name: study.condition(name) for name in names}, study.repeats)
            requests = unanswered(build_requests(model, temperature, trials), {})
            yield Cache(folder.path / study.cache_dir).shard(requests[0]), requests


def answer(store, requests, respond=truthful):
    for request in requests:
        text = respond(SimpleNamespace(prompt=request.messages[-1]["content"]))
        store(request, Reply(text=text, finish_reason="stop"))


def fill_cache(folder, respond=truthful):
    """Returns how many requests a run would have sent."""
    count = 0
    for shard, requests in query_jobs(folder):
        with shard.writing() as store:
            answer(store, requests, respond)
        count += len(requests)
    return count
