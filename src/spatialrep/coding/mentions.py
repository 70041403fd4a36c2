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


_NUMERAL = pattern("<numeral> (<half>)?")
_LINE_OPENER = pattern("(?: ^ | <break> ) <dash>? (<number>) <stop|close|colon|dash|equals|open>")
_RANGE = pattern("""
    (<numeral>) (?: <open> <!close|numeral>{1,5} <close> )?
    (?: <to|dash|joiner> | <comma>? <choice> <filler>{0,2} | <comma> <filler>{1,2} )
    <article>? (<numeral>) (?! <unit|defines|equals> )
""")
_DENOMINATOR = pattern(
    "<quote|unit>? <open>? <slash|out_of|of> <article|filler|quantity|anchor|of>{0,4} (<numeral>)"
)
_SCALE_AFTER = pattern("""
    <!end|numeral>{0,3} (?: <scale> <!end|numeral>{0,2} (?:<numeral> <to|dash>)? (<numeral>)
                          | (?:<numeral> <to|dash>)? (<numeral>) <dash>? <scale> )
""")
_ON_A_SCALE = pattern(
    "<quote|close>? <word> <article> (?: <numeral> <to|dash> <numeral> )? <scale>"
)
# What makes a number a distance, a coordinate, a term of a sum or part of the scale's legend.
_MEASURES = pattern("""
    <filler>? <unit|coordinate|operator|scale|object> | <dash> <unit|scale> (?!<numeral>) | <term>
  | <comma|slash|dash>? <number> (?! <unit> )
  | <equals> | <defines|link> <article>? <anchor> (?! <rating_noun> ) | <of> <article|statement>
""")
_MEASURED = pattern("""
    (?: <unit|operator|out_of|slash> | <scale> <of>? | <number> <dash> | <object> <link> <as>
      | (?<!<to|dash>) <numeral> <comma>
      | <coordinate|quantity> (?:<of> <article>? <object>)? <link|of|equals|colon|filler|quote>{0,4}
    ) $
""")
_APPROACH = "<article|filler|quote|open>{0,4} $"
_LEAD_IN = "(?: <link|of|as|to|equals> | <link|as>? <colon|dash|equals> <break>? <dash>? )"
_FINAL = pattern(f"<final> (?: <!end|numeral>{{0,12}} {_LEAD_IN} | <break> )? {_APPROACH}")
_NAMED = pattern(f"""
    <rating_noun>
    (?: (?: <!end|reason> | <stop><quote> ){{0,30}} {_LEAD_IN} | <break> | <statement>{{1,2}} )?
    {_APPROACH}
""")
_GIVEN = pattern(f"""
    <rating_verb>
    (?: (?: <!end|reason> | <stop><quote> ){{0,40}}
        (?: <statement|article|quote|comma|open|close|rating_noun|object> | {_LEAD_IN} ) )?
    {_APPROACH}
""")
_PREDICATED = pattern("""
    (?: <statement|quote> <filler>? <link> <article|filler|quote>{0,4}
      | <article> <filler>{0,2} | <colon> <break>? | <conclusion|correction> <comma|to>? <filler>?
      | <anchor|endorsement> <comma|open|dash> | <dash> | <statement> <to>
      | <to|dash> <numeral> <comma> ) $
""")
_ENDORSED = pattern("""
    <quote>? (?: <link|filler|article>{0,4} (?: <endorsement> | <anchor>? <rating_noun> ) )
""")
_OPENS_SENTENCE = pattern("(?: ^ | <end> ) <dash|quote|open|article|filler>{0,3} $")
_STANDS_ALONE = pattern(
    "<quote|close>? (?: <open> <!close|end>{1,8} <close> )? <stop>? (?: <break> | $ )"
)
_PAUSE = pattern(
    "<end|comma|dash|colon|open|close|quote|reason|contrast|as|out_of|slash|rating_noun> | $"
)
_DENIED = pattern("""
    <negation> <word>? <padding|link|statement|as|to|rating_verb|rating_noun|anchor|term>{0,8} $
""")
_REJECTED = pattern(
    "<quote|rating_noun>? (?: <link|filler>{1,3} <rejection|negation> | <defines> )"
)
_CLAUSE_BEFORE = "<!end|contrast|conclusion|original|close>* $"
_SUPPOSED = pattern(f"<counterfactual|other_statement> {_CLAUSE_BEFORE}")
_CONDITIONAL = pattern(f"<condition> {_CLAUSE_BEFORE}")
_SAME_CLAUSE = "<!end|comma|contrast|reason|as|open|dash>{0,8}"
_SUPPOSED_AFTER = pattern(f"{_SAME_CLAUSE} <counterfactual>")
_CONDITIONAL_AFTER = pattern(f"{_SAME_CLAUSE} <condition>")
_QUOTED_STATEMENT = pattern("""
    <quote> <article>? <object> <link> (<!quote|end>{1,14}) <stop>? <quote>
    <!end|contrast|conclusion|original|negation|rejection>* $
""")
_OVERALL = pattern("<conclusion> (?: <end> | $ )")
_IS_SUBJECT = pattern("<quote>? <link|defines>")
_SUMMARISES = pattern("<conclusion|original> <!end>* $")
_WINDOW = 48


def find_mentions(phrases: Phrases, asked: frozenset[str]) -> Iterator[Mention]:
    """`asked` holds the meanings of the terms in the statement that is to be rated."""
    shape = _without_list_numbers(phrases)
    previous_end = 0
    for start, end, value, out_of in _quantities(shape, phrases):
        before = shape[max(0, start - _WINDOW) : start]
        after = shape[end : end + _WINDOW]
        if _MEASURES.match(after) or _MEASURED.search(before[-8:]):
            continue
        # One cue introduces one rating.
        lead = (
            before if previous_end == 0 else SYMBOL["word"] + shape[previous_end:start][-_WINDOW:]
        )
        cue = _cue(lead, after, spelled=shape[start] == SYMBOL["number_word"], out_of=out_of)
        if cue and (cue := _in_context(cue, before, after)):
            if cue < Cue.FINAL and _quotes_other_statement(phrases, start, asked):
                cue = Cue.CONDITIONAL
            previous_end = end
            yield Mention(start, end, value, cue, bool(_SUMMARISES.search(before)))


def _quantities(shape: str, phrases: Phrases) -> Iterator[tuple[int, int, float | None, bool]]:
    """Each number or range but the scale's own, with its value and whether it is "out of" one."""
    resume, other_scale_until = 0, -1
    for numeral in _NUMERAL.finditer(shape):
        start, end = numeral.span()
        if start < resume:
            continue
        number = float(phrases.meanings[start]) + (0.5 if numeral[1] else 0)
        single = True
        if span := _RANGE.match(shape, start):
            top = float(phrases.meanings[span.start(2)])
            end = resume = span.end()
            if number <= LOWEST and top >= 5:
                other_scale_until = -1 if top == HIGHEST else end + 20
                continue
            single = False
        if out_of := _DENOMINATOR.match(shape, end):
            end = resume = out_of.end()
            on_scale = float(phrases.meanings[out_of.start(1)]) == HIGHEST
        else:
            on_scale = start >= other_scale_until and not _followed_by_other_scale(
                shape, end, phrases
            )
        usable = single and on_scale and LOWEST <= number <= HIGHEST
        yield start, end, number if usable else None, bool(out_of or _ON_A_SCALE.match(shape, end))


def _quotes_other_statement(phrases: Phrases, start: int, asked: frozenset[str]) -> bool:
    quoted = _QUOTED_STATEMENT.search(phrases.shape, max(0, start - _WINDOW), start)
    if not quoted:
        return False
    said = {phrases.meanings[term] for term in range(*quoted.span(1))} - {""}
    return bool(said and asked) and said != asked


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
    if _FINAL.search(before) or _OVERALL.match(after):
        return Cue.FINAL
    if _ENDORSED.match(after) or _GIVEN.search(before):
        return Cue.STATED
    if _NAMED.search(before):  # "A rating of 1 would be for ..." only talks about a rating.
        return Cue.WEAK if _IS_SUBJECT.match(after) else Cue.STATED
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
    if _SUPPOSED_AFTER.match(after):
        return None
    if cue < Cue.FINAL and (_CONDITIONAL_AFTER.match(after) or _CONDITIONAL.search(before)):
        return Cue.CONDITIONAL
    return cue
