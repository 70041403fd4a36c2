"""Put a job's trials and their replies into the table that the later stages read."""

import logging
from collections.abc import Sequence

import pandas as pd

from spatialrep.config.models import ApiModel, LocalModel
from spatialrep.core.probabilities import by_option
from spatialrep.core.trials import as_replies
from spatialrep.querying.cautions import cautions
from spatialrep.querying.prices import cost_of
from spatialrep.querying.records import Reply, Request
from spatialrep.querying.requests import Trial

log = logging.getLogger(__name__)


def reply_table(
    model: ApiModel | LocalModel,
    temperature: float | None,
    trials: Sequence[Trial],
    requests: Sequence[Request],
    replies: Sequence[Reply],
) -> pd.DataFrame:
    """A row for each trial, which the three hold in the same order. Logs any cautions."""
    table = pd.DataFrame(trials).join(pd.DataFrame(reply.model_dump() for reply in replies))
    shares = [
        by_option(trial, reply.probabilities or {}) if trial["readout"] == "probabilities" else None
        for trial, reply in zip(trials, replies, strict=True)
    ]
    if isinstance(model, ApiModel):
        table["cost_usd"] = pd.Series([cost_of(model, reply) for reply in replies], dtype=float)
    table = table.rename(columns={"text": "reply"}).assign(
        key=[request.key for request in requests],
        model=model.name,
        source=model.source,
        temperature=temperature,
        probabilities=pd.array(shares, dtype="str"),
    )
    for caution in cautions(table, requests, replies):
        log.warning("WARNING: %s", caution)
    return as_replies(table)
