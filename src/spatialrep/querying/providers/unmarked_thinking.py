"""Stop where a server's replies may be all thinking, and nothing in them can tell."""

from typing import TYPE_CHECKING

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError
from spatialrep.core.finish import is_blocked, is_cut_off
from spatialrep.core.thinking import CLOSES, OPENS

if TYPE_CHECKING:
    import pandas as pd

# A limit that leaves less is meant for a bare answer, and thinking would not get as far as one.
SHORTEST_THOUGHT = 80


def check_thinking_shows(model: ApiModel, replies: "pd.DataFrame") -> None:
    """Where a chat template opens the thinking, only a reply that gets to its end has a mark."""
    is_read = replies["probabilities"].isna() & ~replies["finish_reason"].map(is_blocked)
    for condition, own in replies[is_read].groupby("condition") if model.may_think else ():
        texts = own["reply"].str.lower()
        if (
            all(map(is_cut_off, own["finish_reason"]))
            and texts.str.len().max() >= SHORTEST_THOUGHT
            and own["reasoning"].isna().all()
            and not any(mark in text for text in texts for mark in (*OPENS, *CLOSES))
        ):
            raise QueryError(
                f"every reply under `{condition}` was cut off at the token limit, so the model's "
                "thinking cannot be told from its answer. Every reply is kept. If the model "
                "answers without thinking first, add `may_think: false` to its entry. Otherwise "
                "raise `max_tokens` in its `params`, which asks every trial again."
            )
