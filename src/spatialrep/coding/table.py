"""Code a table of replies."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from spatialrep.coding.coder import Code, Trial, code_probabilities, code_reply
from spatialrep.coding.language import ENGLISH
from spatialrep.coding.lexicon import Lexicon, load_lexicon
from spatialrep.coding.thinking import never_left_thinking, set_thinking_apart
from spatialrep.config.conditions import MAX_TRIALS
from spatialrep.core.errors import InputError
from spatialrep.core.rating_scale import SCALE, RatingScale
from spatialrep.core.trials import as_replies
from spatialrep.core.validity import Rule


def code_trials(replies: pd.DataFrame, lexicon: Lexicon, rule: Rule = "strict") -> pd.DataFrame:
    """Replies in the standard columns as a study keeps them: coded, with thinking set apart."""
    return set_thinking_apart(code_replies(replies, lexicon, rule), lexicon)


def code_replies(replies: pd.DataFrame, lexicon: Lexicon, rule: Rule = "strict") -> pd.DataFrame:
    """The same rows in the same order, with the columns of their codes added or replaced."""
    trials = map(
        Trial,
        _texts(replies, "task"),
        _texts(replies, "reference"),
        _texts(replies, "figure"),
        replies["x"].tolist(),
        replies["y"].tolist(),
        [relation or None for relation in _texts(replies, "relation")],
        replies["grid_size"].tolist(),
        [language or ENGLISH for language in _texts(replies, "language")],
        scales_of(replies),
    )
    columns = (_texts(replies, name) for name in ("reply", "finish_reason", "probabilities"))
    codes = [
        code_probabilities(trial, shares, end)
        if shares
        else Code("truncated")
        if is_thinking
        else code_reply(trial, text, end, lexicon, rule)
        for trial, is_thinking, text, end, shares in zip(
            trials, never_left_thinking(replies, lexicon), *columns, strict=True
        )
    ]
    return replies.assign(**code_columns(codes))


def scales_of(replies: pd.DataFrame) -> list[RatingScale]:
    """Each row's rating scale, which is the paper's where none is given."""
    lowest, highest = (
        pd.to_numeric(replies[column].replace("", None)).fillna(default).astype(int).tolist()
        if column in replies
        else [default] * len(replies)
        for column, default in zip(("scale_lowest", "scale_highest"), SCALE, strict=True)
    )
    return list(map(RatingScale, lowest, highest))


def code_columns(codes: Sequence[Code]) -> dict[str, Any]:
    """Codes as the typed columns of a table, by column name."""
    return {
        "status": pd.array([code.status for code in codes], dtype="str"),
        "classes": pd.array([" ".join(code.classes) for code in codes], dtype="str"),
        "directions": pd.array([" ".join(code.directions) for code in codes], dtype="str"),
        "correct": pd.array([code.correct for code in codes], dtype="boolean"),
        "rating": np.array([code.rating for code in codes], dtype=float),
        "evidence": pd.array([code.evidence for code in codes], dtype="str"),
        "evidence_start": pd.array([code.evidence_start for code in codes], dtype="Int64"),
        "doubt": pd.array([code.doubt for code in codes], dtype="str"),
    }


def read_codes(paths: Sequence[str]) -> pd.DataFrame:
    """Join files of coded replies into one table. Without any, it is empty but has its columns."""
    if (count := sum(pq.read_metadata(path).num_rows for path in paths)) > MAX_TRIALS:
        raise InputError(
            f"With its files of replies the study has {count:,} trials, and the limit is "
            f"{MAX_TRIALS:,}. Split the models between studies."
        )
    parts = [pd.read_parquet(path) for path in paths]
    parts = parts or [code_replies(as_replies(pd.DataFrame()), load_lexicon())]
    return pd.concat(parts, ignore_index=True)


def _texts(replies: pd.DataFrame, column: str) -> list[str]:
    """A column as text, in which a missing value, or a missing column, is empty."""
    if column not in replies:
        return [""] * len(replies)
    values = zip(replies[column].tolist(), replies[column].isna().tolist(), strict=True)
    return ["" if missing else str(value) for value, missing in values]
