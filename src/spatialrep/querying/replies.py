"""Give every trial its reply: from the cache where it has one, otherwise from the model."""

import logging
from collections.abc import Callable, Sequence

import pandas as pd

from spatialrep.finish import is_cut_off
from spatialrep.models import ApiModel, LocalModel
from spatialrep.probabilities import by_option
from spatialrep.querying.cache import Cache, Shard, Store
from spatialrep.querying.progress import Progress
from spatialrep.querying.records import Reply, Request
from spatialrep.querying.requests import build_requests
from spatialrep.trials import as_replies

log = logging.getLogger(__name__)

MANY_CUT_OFF = 0.1

Ask = Callable[[Sequence[Request], Shard, Store, Progress], None]


def gather_replies(
    model: ApiModel | LocalModel,
    temperature: float | None,
    prompts: pd.DataFrame,
    cache: Cache,
    ask: Ask,
) -> pd.DataFrame:
    requests = build_requests(model, temperature, prompts)
    shard = cache.shard(requests[0])
    known = shard.read()
    if unanswered(requests, known):
        with shard.writing() as store:
            # Whoever held the shard may have answered them meanwhile.
            if missing := unanswered(requests, shard.read()):
                total = len({request.key for request in requests})
                log.info("asking %d of %d trials", len(missing), total)
                ask(missing, shard, store, Progress(total, total - len(missing)))
        known = shard.read()
    replies = pd.DataFrame(known[request.key].model_dump() for request in requests)
    table = pd.concat([prompts, replies.rename(columns={"text": "reply"})], axis="columns")
    _warn_if_cut_off(table.loc[table["readout"] == "text", "finish_reason"])
    read_out = zip(table["task"], table["probabilities"], strict=True)
    shares = [None if tokens is None else by_option(task, tokens) for task, tokens in read_out]
    return as_replies(
        table.assign(
            model=model.name,
            temperature=temperature,
            source=model.source,
            key=[request.key for request in requests],
            probabilities=pd.array(shares, dtype="str"),
        )
    )


def _warn_if_cut_off(finish_reasons: pd.Series) -> None:
    if (cut_off := sum(map(is_cut_off, finish_reasons))) > MANY_CUT_OFF * len(finish_reasons):
        log.warning(
            "WARNING: %.0f%% of the replies were cut off at the token limit. If they lack an "
            "answer, raise `max_tokens` in the model's `params`, which asks every trial again.",
            100 * cut_off / len(finish_reasons),
        )


def unanswered(requests: Sequence[Request], known: dict[str, Reply]) -> list[Request]:
    """Each missing request once, even if several conditions make it."""
    return list({request.key: request for request in requests if request.key not in known}.values())
