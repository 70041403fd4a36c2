"""Find the verdicts that give no answer: "Answer: unknown", "So it cannot be determined"."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from spatialrep.coding.grammar import SYMBOL, pattern, retag
from spatialrep.coding.offers import Standing


class Verdict(NamedTuple):
    start: int
    end: int
    standing: Standing
    # It says that there is no answer, only calls something unclear, or is in unknown words.
    kind: Literal["declined", "vague", "unknown"]


# "cannot be reliably determined", "I can't say", "unable to give a preposition"
_CANNOT_ANSWER = pattern("""
    (<negation>) (?! <article|filler>? <objection> )
    (?= <link|filler|word|article|saying|rating_verb>{0,4}? <resolving>
      | <word|filler|offer>{0,2} <offer|label|rating_noun> <link> <word|filler>? <resolving>
      | <link>? <word|filler>{0,3} <saying|rating_verb|label|planning> <statement>? (?: <end> | $ )
      | <word|article|filler|rating_verb|offer>{0,4} <key|label|rating_noun>
        (?: <word|offer|link> <!end|term>{0,4} )? (?: <end> | $ ) )
""")
_MAY_LABEL = pattern("""
    <final> | <label|rating_noun|offer|conclusion|blank|indefinite|bearing>
    <quote>? <colon|equals|dash|break|link>
""")
_LABELLED = pattern("""
    (?: (?P<final> <final> ) <quote|close>?
        (?P<set_off> <colon|link|equals|dash|break|final>{1,4}+ )?+
      | (?: ^ | (?<=<end|comma|conclusion>) ) <dash|quote|article|word|filler>{0,3}
        (?: (?P<label> <label|rating_noun>{1,2} <offer>? ) | (?P<key> <key> )
          | <offer|conclusion|blank|indefinite|bearing> )
        (?: <quote>? (?P<field> <link>? <colon|equals> | (?<!<indefinite>) <break|dash> ) | <link> )
        <colon|break|dash>{0,3}+ (?! <final> ) )
    (?: <open> <word|number|indefinite> <close> )?+
    (?= (?P<value> (?: <!end|quote|comma|reason|open> | <quote> (?!<comma>) ){1,40}+ )
        (?P<rest> <!end>{0,60}+ ) (?P<ending> .? ) )
""")
_DECLINES = pattern("""
    <!term|distance|numeral>* <undetermined|vague|refusal>
  | <quote>? <negation>
    (?: <word>? <of|offer|label|rating_noun|ignored> <!term|numeral>* | <quote> )? $
""")
_ANSWERS = pattern("<term|distance|planning|correction|blank> | ^ <!negation>* <ignored>")
_LEADS_ON = pattern("<colon|question> <break>? $")
_FEW_WORDS = pattern("<padding>* <word|place|bare|rejection|filler> <!colon>{0,3} $")
_ONE_WORD = pattern("<padding>* <word|numeral|inner>{1,2} <quote>? $")
_LEFT_OPEN = pattern(
    "(?: <break> <final> | <final|label> <quote>? <colon> ) <question|dash|quote>* $"
)

_MAY_DECLINE = pattern("<undetermined|vague>")
_UNDETERMINED = pattern("""
    (?: ^ | (?<=<end>) ) (?P<lead> <!end|undetermined|vague>{0,60}+ )
    (?: (?P<declined> <undetermined> ) | <vague> ) (?P<rest> <!end>*+ ) (?! <question> )
""")
_CONCLUDES = pattern("<conclusion> <!contrast>* $ | <label|final> (?: <colon> | <padding>* $ )")
_ASIDE = pattern("""
    <commentary|condition|counterfactual|reason> <!comma|conclusion>* $
  | ^ <commentary> | <open> <!close>* $
  | <term|distance|working|coordinate|quantity|negation> <!comma|conclusion|contrast>* $
""")
_ABOUT_THE_ANSWER = pattern("""
    (?: ^ | <comma|contrast|conclusion|colon|dash|joiner|close> )
    <pronoun|statement|saying|speaker>? <link|padding>* $
  | <offer|label|rating_noun|topic|turn|blank>
""")
# "... but above is the likeliest", "... tell whether the two touch", "... specify the axes"
_QUALIFIED = pattern("""
    <!reason|contrast>*+ <contrast> <!reason|negation>{0,30} <term|numeral> | <condition> <!term>* $
  | <word>{0,2} <distance|coordinate>
  | <word|filler>{0,3} <resolving>
    (?: <condition> <!choice>*
      | (?: <article> | <word> <coordinate> ) <!offer|label|rating_noun|topic|object|undetermined>*
    ) $
""")
# A last line that says nothing else, whatever its label: "Assessment: unclear".
_CLOSING = pattern("""
    (?: <end> | (?<!<quote>) <colon|equals|dash> )
    <padding|pronoun|statement|link>{0,4}+ <vague> <quote|stop>{0,2} $
""")
_LAST_WORDS = 8
# A sentence that concludes and names no relation, nor any measure of the working.
_SUMS_UP = pattern("""
    <end> <dash|quote|contrast>{0,2} (?: <word|article|reason> <saying>? <word>? <comma>? )??
    (?P<lead> <conclusion|final> | <label|key> <colon> ) <colon|break>{0,2}+
    (?P<claim> <!end|term|distance|number|reason|condition>{1,40}+ ) (?= <stop|break|reason> | $ )
""")
_WITHHOLDS = pattern("<negation|vague>")
_OF_THE_ANSWER = pattern("""
    <offer|label|topic|turn|blank|bearing|resolving|undetermined> | <refusal|unable> <saying>
  | <speaker> <!end>{0,3} <negation>
""")
_UPHOLDS = pattern("""
    <negation> <!comma|contrast>* <objection|vague|rejection|addition>
  | <coordinate|unit|working|ignored|commentary>
  | <offer|label> <!negation|vague>* <contrast|joiner>
""")


def empty_verdicts(shape: str) -> Iterator[Verdict]:
    shape = retag(shape, _CANNOT_ANSWER, "undetermined")
    if _MAY_LABEL.search(shape):
        yield from _in_fields(shape)
    if _MAY_DECLINE.search(shape):
        yield from _in_prose(shape)


def closing_verdicts(shape: str, start: int) -> Iterator[Verdict]:
    """The conclusions from `start` on that speak of the answer, and only to withhold it."""
    if not _WITHHOLDS.search(shape, start):
        return
    for sentence in _SUMS_UP.finditer(shape, start):
        claim = sentence["claim"]
        if _WITHHOLDS.search(claim) and _OF_THE_ANSWER.search(claim) and not _UPHOLDS.search(claim):
            yield Verdict(sentence.start("lead"), sentence.end(), Standing.CONCLUDED, "vague")


def _in_fields(shape: str) -> Iterator[Verdict]:
    last_term = shape.rfind(SYMBOL["term"])
    for field in _LABELLED.finditer(shape):
        value, rest, ending = field.group("value", "rest", "ending")
        span = field.start("value"), field.end("rest")
        standing = Standing.FINAL if field["final"] else Standing.LABELLED
        if declined := _DECLINES.match(value):
            labelled = field["final"] or field["label"] or field["field"]
            if labelled and not _QUALIFIED.match(value + rest, declined.end()):
                yield Verdict(*span, standing, "declined")
        elif _ANSWERS.search(value + rest) or _LEADS_ON.search(value + rest + ending):
            continue
        elif _is_the_verdict(field):
            yield Verdict(*span, standing, "unknown")
        elif field["field"] and (field["label"] or field["key"]) and span[0] > last_term:
            yield Verdict(*span, Standing.CONCLUDED, "unknown")
    if left_open := _LEFT_OPEN.search(shape, max(0, len(shape) - _LAST_WORDS)):
        yield Verdict(*left_open.span(), Standing.LABELLED, "unknown")


def _is_the_verdict(field: re.Match[str]) -> bool:
    """Whether unknown words fill a label, unlike those in "the answer is based on ..."."""
    if field["set_off"] or ((field["final"] or field["label"]) and _ONE_WORD.match(field["value"])):
        return True
    labelled = field["final"] or (field["label"] and field["field"])
    return bool(labelled and _FEW_WORDS.match(field["value"]))


def _in_prose(shape: str) -> Iterator[Verdict]:
    for sentence in _UNDETERMINED.finditer(shape):
        lead = sentence["lead"]
        if _ASIDE.search(lead) or _QUALIFIED.match(sentence["rest"]):
            continue
        if not _ABOUT_THE_ANSWER.search(lead):
            continue
        standing = Standing.CONCLUDED if _CONCLUDES.search(lead) else Standing.STATED
        if sentence["declined"]:
            yield Verdict(*sentence.span(), standing, "declined")
        elif standing == Standing.CONCLUDED:
            yield Verdict(*sentence.span(), standing, "vague")
    if closing := _CLOSING.search(shape, max(0, len(shape) - _LAST_WORDS)):
        yield Verdict(*closing.span(), Standing.CONCLUDED, "vague")
