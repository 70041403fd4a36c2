"""Find every number in a rating reply that is given as a rating, and how firmly it is."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from spatialrep.coding.grammar import SYMBOL, pattern
from spatialrep.coding.phrases import Phrases

LOWEST, HIGHEST = 1, 7


class Cue(IntEnum):
    CONDITIONAL = 1
    WEAK = 2
    PLACED = 3  # It opens the reply, has a line to itself or is "out of 7".
    STATED = 4
    FINAL = 5


class Mention(NamedTuple):
    start: int
    end: int
    value: float | None  # None for a range, or for a number on another scale.
    cue: Cue
    summarises: bool


_NUMERAL = pattern("<numeral>")
_LINE_OPENER = pattern("(?: ^ | <break> ) <dash>? (<number>) <stop|close|colon|dash|equals|open>")
_RANGE = pattern("""
    (<numeral>) (?: <open> <!close|numeral>{1,5} <close> )?
    (?: <to|dash|joiner> | <comma>? <choice> <filler>{0,2} | <comma> <filler>{1,2} )
    <article>? (<numeral>) (?! <unit|defines|equals> )
""")
_DENOMINATOR = pattern("<quote|unit>? <open>? <slash|out_of|of> <article|filler|quantity>{0,3} (<numeral>)")
# What makes a number a distance, a coordinate, a term of a sum or part of the scale's legend.
_MEASURES = pattern("""
    <dash>? <filler>? <unit|coordinate|operator|scale|object> | <comma|slash|dash>? <number> <!stop>
  | <equals> | <defines|link> <article>? <anchor> (?! <rating_noun> ) | <of> <article|statement>
""")
_MEASURED = pattern("""
    (?: <unit|operator|out_of|slash|scale> | <numeral> <dash|comma>
      | <coordinate|quantity> (?:<of> <article>? <object>)? <link|of|equals|colon|filler|quote>{0,4}
    ) $
""")
_APPROACH = "<article|filler|quote|open>{0,4} $"
_LEAD_IN = "(?: <link|of|as|to|equals> | <link|as>? <colon|dash|equals> <break>? <dash>? )"
_FINAL = pattern(f"<final> (?: <!end|numeral>{{0,12}} {_LEAD_IN} | <break> )? {_APPROACH}")
_NAMED = pattern(f"""
    <rating_noun> (?: (?: <!end|reason> | <stop><quote> ){{0,30}} {_LEAD_IN} | <break> | <statement>{{1,2}} )?
    {_APPROACH}
""")
_GIVEN = pattern(f"""
    <rating_verb>
    (?: (?: <!end|reason> | <stop><quote> ){{0,40}}
        (?: <statement|article|quote|comma|close|rating_noun|reference> | {_LEAD_IN} ) )?
    {_APPROACH}
""")
_PREDICATED = pattern("""
    (?: <statement|quote> <filler>? <link> <article|filler|quote>{0,4}
      | <article> <filler>{0,2} | <colon> <break>? | <conclusion|correction> <comma|to>? <filler>?
      | <anchor> <comma|open|dash> | <dash> ) $
""")
_ENDORSED = pattern("""
    <quote>? (?: <rating_noun> | <link|filler|article>{1,4} (?: <endorsement> | <anchor>? <rating_noun> ) )
""")
_OPENS_SENTENCE = pattern("(?: ^ | <end> ) <dash|quote|open|article|filler>{0,3} $")
_STANDS_ALONE = pattern("<quote|close>? (?: <open> <!close|end>{1,8} <close> )? <stop>? (?: <break> | $ )")
_PAUSE = pattern("<end|comma|dash|colon|open|close|quote|reason|contrast|as|out_of|slash|rating_noun> | $")
_DENIED = pattern("<negation> <!end|comma|contrast|colon|dash|reason|conclusion|joiner|close>{0,8} $")
_REJECTED = pattern("<quote|rating_noun>? (?: <link|filler>{1,3} <rejection|negation> | <defines> )")
_CLAUSE_BEFORE = "<!end|contrast|conclusion|original|close>* $"
_SUPPOSED = pattern(f"<counterfactual|other_statement> {_CLAUSE_BEFORE}")
_CONDITIONAL = pattern(f"<condition> {_CLAUSE_BEFORE}")
_CONDITION_AFTER = pattern("<!end|comma|contrast|reason|as|open|dash>{0,8}? (<condition|counterfactual>)")
_SUMMARISES = pattern("<conclusion|original> <!end>* $")
_WINDOW = 48


def find_mentions(phrases: Phrases) -> Iterator[Mention]:
    shape = _without_list_numbers(phrases)
    resume, other_scale_until = 0, -1
    for numeral in _NUMERAL.finditer(shape):
        start, end = numeral.span()
        if start < resume:
            continue
        number = float(phrases.meanings[start])
        value = number if LOWEST <= number <= HIGHEST else None
        if span := _RANGE.match(shape, start):
            top = float(phrases.meanings[span.start(2)])
            end = resume = span.end()
            if number <= LOWEST and top >= 5:  # The scale itself.
                other_scale_until = -1 if top == HIGHEST else end + 20
                continue
            value = None
        out_of = _DENOMINATOR.match(shape, end)
        if out_of:
            end = resume = out_of.end()
            if float(phrases.meanings[out_of.start(1)]) != HIGHEST:
                value = None
        elif start < other_scale_until or _followed_by_other_scale(shape, end, phrases):
            value = None
        before = shape[max(0, start - _WINDOW) : start]
        after = shape[end : end + _WINDOW]
        if _MEASURES.match(after) or _MEASURED.search(before[-8:]):
            continue
        cue = _cue(before, after, spelled=numeral[0] == SYMBOL["number_word"], out_of=bool(out_of))
        if cue and (cue := _in_context(cue, before, after)):
            yield Mention(start, end, value, cue, bool(_SUMMARISES.search(before)))


_SCALE_AFTER = pattern("""
    <!end|numeral>{0,3} (?: <scale> <!end|numeral>{0,2} (?:<numeral> <to|dash>)? (<numeral>)
                          | (?:<numeral> <to|dash>)? (<numeral>) <dash>? <scale> )
""")


def _followed_by_other_scale(shape: str, end: int, phrases: Phrases) -> bool:
    scale = _SCALE_AFTER.match(shape, end)
    if not scale:
        return False
    return float(phrases.meanings[max(scale.start(1), scale.start(2))]) not in (LOWEST, HIGHEST)


def _without_list_numbers(phrases: Phrases) -> str:
    """Numbers that open lines and count upwards, or spell out the scale, are not ratings."""
    openers = [match.start(1) for match in _LINE_OPENER.finditer(phrases.shape)]
    if len(openers) < 2:
        return phrases.shape
    symbols = list(phrases.shape)
    for one, following in pairwise(openers):
        first, second = float(phrases.meanings[one]), float(phrases.meanings[following])
        if second == first + 1 or (first, second) == (LOWEST, HIGHEST):
            symbols[one] = symbols[following] = SYMBOL["item"]
    return "".join(symbols)


def _cue(before: str, after: str, spelled: bool, out_of: bool) -> Cue | None:
    pauses = out_of or _PAUSE.match(after)
    if spelled and not (pauses or before.endswith(SYMBOL["article"])):  # "this one", "one of"
        return None
    if spelled and before.endswith(SYMBOL["statement"]) and not _GIVEN.search(before):
        return None
    if _FINAL.search(before):
        return Cue.FINAL
    if _NAMED.search(before) or _GIVEN.search(before) or _ENDORSED.match(after):
        return Cue.STATED
    if out_of:
        return Cue.PLACED
    if opening := _OPENS_SENTENCE.search(before):
        first = len(before) < _WINDOW and not before[: opening.start()]
        if _STANDS_ALONE.match(after) or (first and pauses):
            return Cue.PLACED
        if pauses and not spelled and not after.startswith((SYMBOL["stop"], SYMBOL["close"])):
            return Cue.WEAK
    if _PREDICATED.search(before[-8:]) and (pauses or before.endswith(SYMBOL["article"])):
        return None if spelled and not pauses else Cue.WEAK
    return None


def _in_context(cue: Cue, before: str, after: str) -> Cue | None:
    """Drop a number that is denied, imagined or meant for another statement."""
    if _DENIED.search(before) or (cue < Cue.FINAL and _SUPPOSED.search(before)):
        return None
    if _REJECTED.match(after) and not _GIVEN.search(before):
        return None
    condition = _CONDITION_AFTER.match(after)
    if condition and condition[1] == SYMBOL["counterfactual"]:
        return None
    if cue < Cue.FINAL and (condition or _CONDITIONAL.search(before)):
        return Cue.CONDITIONAL
    return cue
