"""The type of each column, wherever it occurs. None is left to be guessed from its values."""

import pandas as pd

# A trial has the columns of its reply, of its code and of the review.
OF_A_REPLY = {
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
    "layout": "str",
    "language": "str",
    "scale_lowest": "int64",
    "scale_highest": "int64",
    "scale_is_assumed": "bool",
    "prompt": "str",
    "system_prompt": "str",
    "reply": "str",
    "probabilities": "str",
    "finish_reason": "str",
    "reasoning": "str",
    "model_version": "str",
    "is_version_accepted": "bool",
    "is_batch": "bool",
    "time": "str",
    "prompt_date": "str",
    "input_tokens": "Int64",
    "output_tokens": "Int64",
    "reasoning_tokens": "Int64",
    "cost_usd": "float64",
    "key": "str",
}
OF_A_CODE = {
    "status": "str",
    "classes": "str",
    "directions": "str",
    "correct": "boolean",
    "rating": "float64",
    "evidence": "str",
    "evidence_start": "Int64",
    "doubt": "str",
}
# What the coder gave, which stands beside any code of a reader's.
OF_THE_CODER = {
    f"coder_{name}": OF_A_CODE[name] for name in ("status", "classes", "directions", "rating")
}
OF_A_TRIAL = {
    **OF_A_REPLY,
    "id": "str",
    **OF_A_CODE,
    **OF_THE_CODER,
    "overridden": "bool",
    "is_in_sample": "bool",
}
# Where the figure lies, which follows from the trial.
OF_THE_GEOMETRY = {
    "dx": "int64",
    "dy": "int64",
    "angle": "float64",
    "distance": "float64",
    "is_true": "boolean",
}
_TEXTS_OF_TABLES = (
    "model",
    "other_model",
    "other_source",
    "contrast",
    "scope",
    "reason",
    "over",
    "model_versions",
    "condition",
    "source",
    "baseline",
    "task",
    "measure",
    "relation",
    "axis",
    "effect",
    "score",
    "code",
    "quantity",
    "reference",
    "figure",
    "test",
    "verdict",
    "best",
    "paper_says",
    "paper_claim",
    "layout",
    "baseline_condition",
    "claim",
    "conclusion",
    "evidence",
)
TEXTS_OF_TABLES = dict.fromkeys(_TEXTS_OF_TABLES, "str")
# These are whole numbers, unless one is missing. Any other number of a table is a float.
_COUNTS = (
    "x",
    "y",
    "n",
    "grid_size",
    "paraphrase",
    "cells",
    "table",
    "rank",
    "needed",
    "participants",
    "ok",
    "invalid",
    "no_answer",
    "refused",
    "truncated",
    "doubtful",
    "overridden",
    "off_scale",
    "trials",
    "requests",
    "requests_without_cost",
    "input_tokens",
    "output_tokens",
    "reasoning_tokens",
)
# An empty text is a missing one, except in these. An empty system prompt says that there was none.
_EMPTY_OR_MISSING = ("system_prompt",)
_NEVER_MISSING = (
    "reply",
    "evidence",
    "doubt",
    "classes",
    "directions",
    "coder_classes",
    "coder_directions",
)
_TRUTHS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}


def typed(trials: pd.DataFrame, types: dict[str, str]) -> pd.DataFrame:
    """These columns in these types, whatever a CSV file or a concatenation has made of them."""
    present = trials.reindex(columns=list(types))
    return pd.DataFrame({name: _as_type(present[name], kind) for name, kind in types.items()})


def _as_type(cells: pd.Series, kind: str) -> pd.Series:
    if kind == "str":
        texts = cells.astype("str")
        if cells.name in _EMPTY_OR_MISSING:
            return texts
        if cells.name in _NEVER_MISSING:
            return texts.fillna("")
        return texts.mask(texts == "")
    if kind in ("bool", "boolean"):
        truths = cells.astype("str").str.lower().map(_TRUTHS).astype("boolean")
        if kind == "boolean":  # the type that can be missing
            return truths
        return truths.fillna(False).astype(bool)
    return pd.to_numeric(cells).astype(pd.api.types.pandas_dtype(kind))


def typed_table(table: pd.DataFrame) -> pd.DataFrame:
    """A table of results in the same types, whether it was just computed or read from its file."""
    columns = {str(name): _table_column(table[name].infer_objects()) for name in table}
    return pd.DataFrame(columns).reset_index(drop=True)


def _table_column(cells: pd.Series) -> pd.Series:
    if cells.name in TEXTS_OF_TABLES:
        return _as_type(cells, "str")
    if cells.dtype in (bool, "str"):
        return cells
    numbers = pd.to_numeric(cells).astype(float)
    if cells.name in _COUNTS and numbers.notna().all():
        return numbers.astype(int)
    return numbers
