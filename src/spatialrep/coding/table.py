"""Code a table of replies."""

import pandas as pd

from spatialrep.coding.coder import Trial, code_reply
from spatialrep.coding.lexicon import Lexicon
from spatialrep.coding.validity import Rule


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
    )
    rows = zip(trials, _texts(replies, "reply"), _texts(replies, "finish_reason"), strict=True)
    codes = [code_reply(trial, reply, finish, lexicon, rule) for trial, reply, finish in rows]
    return replies.assign(
        status=pd.array([code.status for code in codes], dtype="string"),
        classes=pd.array([" ".join(code.classes) for code in codes], dtype="string"),
        directions=pd.array([" ".join(code.directions) for code in codes], dtype="string"),
        correct=pd.array([code.correct for code in codes], dtype="boolean"),
        rating=pd.Series([code.rating for code in codes], dtype="float64").to_numpy(),
        evidence=pd.array([code.evidence for code in codes], dtype="string"),
        evidence_start=pd.array([code.evidence_start for code in codes], dtype="Int64"),
        doubt=pd.array([code.doubt for code in codes], dtype="string"),
    )


def _texts(replies: pd.DataFrame, column: str) -> list[str]:
    """A column as text, in which a missing value, or a missing column, is empty."""
    if column not in replies:
        return [""] * len(replies)
    values = zip(replies[column].tolist(), replies[column].isna().tolist(), strict=True)
    return ["" if missing else str(value) for value, missing in values]
