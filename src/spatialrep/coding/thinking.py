"""Tell a model's thinking from its answer."""

import re
from itertools import pairwise
from typing import NamedTuple

import pandas as pd

from spatialrep.coding.lexicon import Lexicon
from spatialrep.coding.text import plain
from spatialrep.core.finish import is_blocked, is_cut_off, is_failure
from spatialrep.core.trials import in_parts

Span = tuple[int, int]

_FIELD_NAME = r"""(?: (?:final|overall|my|appropriateness) [_\ ]? )?
    (?: answer | rating | score | relation | prepositions? | verdict | response | output | result
      | respuesta | calificación | puntuación | (?:最终)? (?:答案|评分) ) (?: [_\ ]final )?"""
_FIELD_TAG = re.compile(
    rf"""(?: (?P<after_tag> (?<=>) ) | (?P<after_sentence> (?<=[.!\n]) ) | (?=<) )
         [\ \t\r\n]{{0,20}}+ (?P<tag> <{_FIELD_NAME}> )""",
    re.VERBOSE,
)
_ENDS_WITH_TAG = re.compile(r"</\w{1,30}>[\s.`*]*+\Z")
_FIELD_LINE = re.compile(rf"""[\ *#{{"$]*+ (?: {_FIELD_NAME} [*"]*+ : | \\boxed )""", re.VERBOSE)


class Parts(NamedTuple):
    """Where a reply answers and where it thinks, without the marks between them."""

    answer: list[Span]
    thinking: list[Span]
    ends_in_thinking: bool = False
    starts_in_thinking: bool = False


def find_parts(text: str, lexicon: Lexicon, finish_reason: str | None) -> Parts:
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
    if is_thinking and (field := _closing_field(text, start, finish_reason)) is not None:
        thinking.append((start, field))
        start, is_thinking = field, False
    (thinking if is_thinking else answer).append((start, len(text)))
    return Parts(answer, sorted(thinking), is_thinking, was_opened_before)


def _closing_field(text: str, start: int, finish_reason: str | None) -> int | None:
    """Where an answer's field ends the thinking from `start` on, which no mark closes."""
    if is_cut_off(finish_reason) or is_failure(finish_reason) or is_blocked(finish_reason):
        return None
    field, is_set_off = None, False
    for tag in _FIELD_TAG.finditer(text, start):
        # Adjoining fields are one answer, and any before them are drafts.
        if field is None or tag["after_tag"] is None:
            field = tag.start("tag")
            is_set_off = tag["after_tag"] is not None or tag["after_sentence"] is not None
    # Without a finish reason, only a closing tag shows that the reply was not cut off.
    if field is not None and (_ENDS_WITH_TAG.search(text, field) or (finish_reason and is_set_off)):
        return field
    last_line = text.rstrip().rfind("\n", start) + 1
    return last_line if finish_reason and last_line and _FIELD_LINE.match(text, last_line) else None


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
    if not (is_marked := texts.str.contains(lexicon.thinking_marks.pattern, case=False)).any():
        return is_marked
    only_closes = texts[is_marked].map(
        lambda text: find_parts(plain(text), lexicon, None).starts_in_thinking
    )
    about = replies.reindex(columns=["model", "condition", "finish_reason"])
    may_be_cut_off = about["finish_reason"].isna() | about["finish_reason"].map(is_cut_off)
    evidence = (
        only_closes.reindex(replies.index, fill_value=False)
        .astype(float)
        .where(is_marked | ~may_be_cut_off)
    )
    share = evidence.groupby([about["model"], about["condition"]], dropna=False).transform("mean")
    has_answered = about["finish_reason"].isna() & texts.map(
        lambda text: _closing_field(plain(text), 0, None) is not None
    )
    return may_be_cut_off & ~is_marked & ~has_answered & (share >= 0.5)


def set_thinking_apart(coded: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    """Move thinking from `reply` to `reasoning`, in coded replies. Their ids stay as they are."""
    unmarked = never_left_thinking(coded, lexicon) & coded["probabilities"].isna()
    marked = coded.assign(is_unmarked=unmarked)
    parts = [_set_apart(part, lexicon) for part in in_parts(marked)]
    return pd.concat(parts).drop(columns="is_unmarked")


def _set_apart(coded: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    columns = ["reply", "reasoning", "evidence_start"]
    rows = coded[columns].astype(object).where(coded[columns].notna(), None).to_numpy()
    has_thought = False
    for row, is_unmarked, ending in zip(
        rows, coded["is_unmarked"], coded["finish_reason"].fillna(""), strict=True
    ):
        text, reasoning, start = row[0] or "", row[1], row[2]
        answer, thinking, *_ = (
            Parts([], [(0, len(text))]) if is_unmarked else find_parts(plain(text), lexicon, ending)
        )
        if thinking:
            thoughts = [reasoning, *(text[first:last].strip() for first, last in thinking)]
            reply = "".join(text[first:last] for first, last in answer)
            if start is not None:
                start = sum(max(0, min(last, start) - first) for first, last in answer)
                start -= len(reply) - len(reply.lstrip())
            row[:] = reply.lstrip(), "\n\n".join(filter(None, thoughts)) or None, start
            has_thought = True
    if not has_thought:
        return coded
    parted = pd.DataFrame(rows, coded.index, columns).astype(coded[columns].dtypes)
    return coded.assign(**{name: parted[name] for name in columns})
