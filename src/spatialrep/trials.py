"""The columns of a table of replies, whatever its source."""

import pandas as pd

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
    "grid_size": "int64",
    "prompt": "str",
    "reply": "str",
    "finish_reason": "str",
    "reasoning": "str",
    "model_version": "str",
    "time": "str",
    "input_tokens": "Int64",
    "output_tokens": "Int64",
    "reasoning_tokens": "Int64",
    "cost_usd": "float64",
    "key": "str",
}


def as_replies(table: pd.DataFrame) -> pd.DataFrame:
    """The standard columns in their order and types; those that a source lacks are empty."""
    return table.reindex(columns=list(REPLY_COLUMNS)).astype(REPLY_COLUMNS)
