"""Give every trial its reply: from the cache where it has one, otherwise from the model."""

import logging
from collections.abc import Callable, Mapping, Sequence

import pandas as pd

from spatialrep.config.models import ApiModel, LocalModel
from spatialrep.core.errors import QueryError
from spatialrep.core.finish import is_failure
from spatialrep.core.probabilities import by_option
from spatialrep.core.trials import as_replies
from spatialrep.querying.cache import Cache, Shard, Store
from spatialrep.querying.cautions import cautions
from spatialrep.querying.prices import cost_of
from spatialrep.querying.progress import Progress
from spatialrep.querying.records import Reply, Request
from spatialrep.querying.requests import build_requests

log = logging.getLogger(__name__)

NEARLY_ALL = 0.9
MOST_NAMED = 5

# Stores a reply to each request, and returns the last error of any that failed, by its key.
Ask = Callable[[Sequence[Request], Shard, Store, Progress], Mapping[str, str]]


def gather_replies(
    model: ApiModel | LocalModel,
    temperature: float | None,
    prompts: pd.DataFrame,
    cache: Cache,
    ask: Ask,
) -> pd.DataFrame:
    """A table of the prompts' trials with their replies. Raises if any is left without one."""
    requests = build_requests(model, temperature, prompts)
    prompts = prompts.assign(key=[request.key for request in requests]).reset_index(drop=True)
    shard = cache.shard(requests[0])
    if unanswered(requests, known := shard.read()):
        with shard.writing() as store:
            if failed := _ask_for_missing(requests, shard, store, ask):
                raise _unfinished(prompts, failed)
        known = shard.read()
    replies = [known[request.key] for request in requests]
    table = _as_table(model, prompts, replies).assign(temperature=temperature)
    for caution in cautions(table, requests, replies):
        log.warning("WARNING: %s", caution)
    return as_replies(table)


def unanswered(requests: Sequence[Request], known: Mapping[str, Reply]) -> list[Request]:
    """Each missing request once, even if several conditions make it."""
    return list({request.key: request for request in requests if request.key not in known}.values())


def _ask_for_missing(
    requests: Sequence[Request], shard: Shard, store: Store, ask: Ask
) -> Mapping[str, str]:
    # Read again: whoever held the shard may have answered them meanwhile.
    stored = shard.read_all()
    failures = {key for key, reply in stored.items() if is_failure(reply.finish_reason)}
    missing = unanswered(requests, {key: stored[key] for key in stored.keys() - failures})
    if not missing:
        return {}
    if again := sum(request.key in failures for request in missing):
        log.warning(
            "WARNING: %d cached replies are a server's failures, and are asked again.", again
        )
    total = len({request.key for request in requests})
    log.info("asking %d of %d trials", len(missing), total)

    # Rejections cost nothing, and must not outlast a filter that turns out to be set wrongly.
    rejections: list[tuple[Request, Reply]] = []

    def store_or_hold(request: Request, reply: Reply) -> None:
        if reply.rejection:
            rejections.append((request, reply))
        else:
            store(request, reply)

    failed = ask(missing, shard, store_or_hold, Progress(total, total - len(missing)))
    if len(rejections) >= max(2, NEARLY_ALL * total):
        raise QueryError(
            f"the provider's content filter rejected {len(rejections)} of {total} trials. Change "
            f"the filter or the condition. The provider said: {rejections[0][1].rejection}"
        )
    for request, reply in rejections:
        store(request, reply)
    return failed


def _unfinished(prompts: pd.DataFrame, failed: Mapping[str, str]) -> QueryError:
    trials = prompts[prompts["key"].isin(list(failed))].drop_duplicates("key")
    lines = [
        f"  {t.condition}, {t.task}{f' of `{t.relation}`' * (t.task == 'rating')}, {t.figure} at "
        f"[{t.x},{t.y}] and {t.reference}, repeat {t.repeat}: {failed[str(t.key)]}"
        for t in trials.head(MOST_NAMED).itertuples()
    ]
    return QueryError(
        "\n".join([f"every other trial has its reply, but {len(trials)} got none:", *lines])
        + "\nRun the same command to try again, with a higher `timeout` if that was the cause."
    )


def _as_table(
    model: ApiModel | LocalModel, prompts: pd.DataFrame, replies: Sequence[Reply]
) -> pd.DataFrame:
    table = prompts.join(pd.DataFrame(reply.model_dump() for reply in replies))
    shares = [
        by_option(task, reply.probabilities or {}) if readout == "probabilities" else None
        for task, readout, reply in zip(prompts["task"], prompts["readout"], replies, strict=True)
    ]
    if isinstance(model, ApiModel):
        table["cost_usd"] = pd.Series([cost_of(model, reply) for reply in replies], dtype=float)
    return table.rename(columns={"text": "reply"}).assign(
        model=model.name, source=model.source, probabilities=pd.array(shares, dtype="str")
    )
