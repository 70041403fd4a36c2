"""Tell a model's thinking from its answer."""

from itertools import pairwise
from typing import NamedTuple

import pandas as pd

from spatialrep.coding.lexicon import Lexicon
from spatialrep.coding.text import plain
from spatialrep.core.finish import is_cut_off

Span = tuple[int, int]


class Parts(NamedTuple):
    """Where a reply answers and where it thinks, without the marks between them."""

    answer: list[Span]
    thinking: list[Span]
    ends_in_thinking: bool = False
    starts_in_thinking: bool = False


def find_parts(text: str, lexicon: Lexicon) -> Parts:
    """The parts of a plain text. A closing mark with no opening one ends all that is before it."""
    answer: list[Span] = []
    thinking: list[Span] = []
    start, is_thinking, was_opened_before = 0, False, False
    for mark in lexicon.thinking_marks.finditer(text):
        opens = mark[0] in lexicon.thinking_openers
        if not (opens or is_thinking):  # The opening mark was in the chat template.
            was_opened_before |= not thinking
            thinking += answer
            answer = []
        (answer if opens and not is_thinking else thinking).append((start, mark.start()))
        start, is_thinking = mark.end(), opens
    (thinking if is_thinking else answer).append((start, len(text)))
    return Parts(answer, sorted(thinking), is_thinking, was_opened_before)


def only(text: str, spans: list[Span]) -> str:
    """These spans of the text, at their own offsets, with spaces before and between them."""
    return "".join(
        text[start:end].rjust(end - done) for (_, done), (start, end) in pairwise([(0, 0), *spans])
    )


def never_left_thinking(replies: pd.DataFrame, lexicon: Lexicon) -> "pd.Series[bool]":
    """Which replies are all thinking, although they have no mark.

    Where a server's chat template opens the thinking, a reply shows only the closing mark, and one
    that is cut off shows none. The group's finished replies tell whether that is so.
    """
    texts = replies["reply"].fillna("").astype(str)
    is_marked = texts.str.lower().str.contains(lexicon.thinking_marks.pattern)
    if not is_marked.any():
        return is_marked
    only_closes = texts[is_marked].map(
        lambda text: find_parts(plain(text), lexicon).starts_in_thinking
    )
    about = replies.reindex(columns=["model", "condition", "finish_reason"])
    may_be_cut_off = about["finish_reason"].isna() | about["finish_reason"].map(is_cut_off)
    evidence = (
        only_closes.reindex(replies.index, fill_value=False)
        .astype(float)
        .where(is_marked | ~may_be_cut_off)
    )
    share = evidence.groupby([about["model"], about["condition"]], dropna=False).transform("mean")
    return may_be_cut_off & ~is_marked & (share >= 0.5)


def set_thinking_apart(coded: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    """Move thinking from `reply` to `reasoning`, in coded replies. Their ids stay as they are."""
    columns = ["reply", "reasoning", "evidence_start"]
    rows = coded[columns].astype(object).where(coded[columns].notna(), None).to_numpy()
    is_text = coded["probabilities"].isna()
    for row, is_unmarked in zip(rows, never_left_thinking(coded, lexicon) & is_text, strict=True):
        text, reasoning, start = row[0] or "", row[1], row[2]
        answer, thinking, *_ = (
            Parts([], [(0, len(text))]) if is_unmarked else find_parts(plain(text), lexicon)
        )
        if thinking:
            thoughts = [reasoning, *(text[first:last].strip() for first, last in thinking)]
            reply = "".join(text[first:last] for first, last in answer)
            if start is not None:
                start = sum(max(0, min(last, start) - first) for first, last in answer)
                start -= len(reply) - len(reply.lstrip())
            row[:] = reply.lstrip(), "\n\n".join(filter(None, thoughts)) or None, start
    parted = pd.DataFrame(rows, coded.index, columns).astype(coded[columns].dtypes)
    return coded.assign(**{name: parted[name] for name in columns})
