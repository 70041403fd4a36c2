"""The columns of a table of replies, whatever its source."""

from typing import Any

import pandas as pd

from spatialrep.core.names import digest
from spatialrep.core.rating_scale import SCALE

TASKS = ("generation", "rating")
TRIAL = ["task", "reference", "figure", "x", "y", "relation"]
MAX_REPLY_LENGTH = 2_000_000

REPLY_COLUMNS = {
    "model": "str",
    "temperature": "float64",
    "condition": "str",
    "source": "str",
    "task": "str",
    "reference": "str",
    "figure": "str",
    "x": "int64",
    "y": "int64",
    "relation": "str",
    "repeat": "int64",
    "paraphrase": "int64",
    "grid_size": "int64",
    "language": "str",
    "scale_lowest": "int64",
    "scale_highest": "int64",
    "prompt": "str",
    "system_prompt": "str",
    "reply": "str",
    "probabilities": "str",
    "finish_reason": "str",
    "reasoning": "str",
    "model_version": "str",
    "time": "str",
    "prompt_date": "str",
    "input_tokens": "Int64",
    "output_tokens": "Int64",
    "reasoning_tokens": "Int64",
    "cost_usd": "float64",
    "key": "str",
}
AS_IN_THE_PAPER: dict[str, Any] = {
    "paraphrase": 0,
    "language": "en",
    "scale_lowest": SCALE.lowest,
    "scale_highest": SCALE.highest,
}


def with_defaults(table: pd.DataFrame) -> pd.DataFrame:
    """Trials with the paper's wording, language and scale, unless they have their own."""
    return table.assign(**{name: v for name, v in AS_IN_THE_PAPER.items() if name not in table})


def as_replies(table: pd.DataFrame) -> pd.DataFrame:
    """The standard columns in their order and types; those that a source lacks are empty."""
    replies = with_defaults(table).reindex(columns=list(REPLY_COLUMNS)).astype(REPLY_COLUMNS)
    return replies.assign(id=pd.array(_ids(replies), dtype="str"))


def is_first_use(trials: pd.DataFrame) -> pd.Series:
    """False where a trial only shares the reply to an earlier trial's request."""
    return trials["key"].isna() | ~trials["key"].duplicated()


def has_code(trials: pd.DataFrame) -> pd.Series:
    """Whether a reply gave terms or a rating, valid or not."""
    return trials["status"].isin(["ok", "invalid"])


def _ids(replies: pd.DataFrame) -> list[str]:
    """An id for each reply. Review sheets store them, so the recipe must never change."""
    parts = replies[["key", "temperature", "condition", *TRIAL, "repeat", "reply"]].astype(object)
    # Conditions that share a request share its reply, and so must share a correction.
    parts["condition"] = parts["condition"].where(parts["key"].isna())
    # The letter keeps a spreadsheet from reading a number.
    return [f"r{digest(row)[:15]}" for row in parts.where(parts.notna(), None).to_numpy().tolist()]
