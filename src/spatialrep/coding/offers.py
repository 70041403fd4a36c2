"""Find every passage of a generation reply that offers a relation, and how firmly it does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from spatialrep.coding.grammar import SYMBOL, pattern


class Standing(IntEnum):
    HINTED = 1  # Only part of a sentence about the two objects, or under a condition.
    WORKING = 2
    STATED = 3
    CONCLUDED = 4
    LABELLED = 5
    FINAL = 6


@dataclass(slots=True)
class Offer:
    start: int
    end: int
    terms: list[int]
    standing: Standing
    sentence: int
    paragraph: int
    converse: bool = False
    adds: bool = False  # "Alternatively, ...", "It is also ..."
    listed: bool = False


_SENTENCE = pattern("(<!end>++) (<end>*+)")
# Terms with all that may stand among them, up to the next clause.
_RUN = pattern("""
    (?: <term|distance|bare|padding|numeral|unit|cell|target|possessive|relative|open|close>
      | <negation|ignored|addition>
      | <and|contrast> (?! <and|article>{0,3} <object|pronoun> )
      | <word> (?=<target>)
      | (?<=<article|numeral|joiner>) <word> (?= <bare|filler|article>{0,3} <term> )
    )++
""")
_TERM = pattern("<term|distance>")
_TARGET = pattern("<to_figure|to_reference>")
_SUBJECT = pattern("""
    .* (?: (?P<pair> <object> <joiner> <article>? <object> <link>)
         | (?<!<joiner>) (?<!<joiner><article>) (?P<one> <object|pronoun>)
         | (?<!<object><joiner>) (?<!<object><joiner><article>) (?P<next> <object|pronoun>) )
""")
_LINKED = pattern("(?: <link> | <object|pronoun> <colon> ) $")
_OTHER_SUBJECT = pattern("<word|place|cell|coordinate> <open|close|cell>{0,3} <link> $")
_ON_GRID = pattern("<bare> <article> <term>{1,2} <filler>? (?: <and|cell|open|bare> | $ )")
_MEASURED = pattern("<numeral> <unit>")
_OPENS_ITEM = pattern("(?: <dash|quote|colon|final> | <word|article|numeral> <close> )*+ $")
_CLOSES_ITEM = pattern("<colon|dash|reason|condition|saying> | $")
_INTRODUCES = pattern("<link|colon|equals|dash|label|offer|saying|final|example|conclusion> $")
_CUE = pattern("<label|offer|final|saying|blank|conclusion>")
_ENDORSED = pattern("(?: <link> <article|filler|word>{0,3} )? <label|offer>")
_REJECTED = pattern("<colon|dash|link>{0,2} <filler|article>{0,2} <rejection> | <link> <negation>")
_DENIED_AFTER = pattern("<negation> <quote|close>* $")
_SUPPOSED = pattern("<counterfactual> <!contrast>* $")
_CONDITIONAL = pattern("<condition> <!contrast|conclusion>* $")
_IN_REASON = pattern("<reason> <!comma|colon|conclusion>* $")
_ABOUT_ONE_AXIS = pattern("<working> | <coordinate> <!comma>{0,6} <colon>")
_LABEL = pattern("""
    <label> <!comma|reason>{0,20}? (?: <colon|link|equals|dash> <!reason>* | $ )  $
  | <label> <comma|padding> <!reason>* $
""")
_CONCLUSION = pattern("<dash|quote|numeral|word|contrast|comma>{0,2} <conclusion>")
_ADDS = pattern("<addition> | ^ <dash|open|quote>* <choice|joiner>")
_HEADING = pattern("<!colon>{1,5} $ | .* <colon|link> <quote>? $")
_WINDOW = 60


def find_offers(shape: str) -> list[Offer]:
    offers: list[Offer] = []
    heading = ""  # What introduces this sentence, as "Final answer:" does the line below it.
    commenting = False
    paragraph = 0
    for index, sentence in enumerate(_SENTENCE.finditer(shape)):
        body, ending = sentence.groups()
        if offers and SYMBOL["commentary"] in body[:4]:
            commenting = True
        elif SYMBOL["correction"] in body:
            commenting = False
        found = []
        if _TERM.search(body):
            found = list(_offers_in(body, heading, sentence.start(), index, paragraph))
        for offer in found:
            if ending.startswith(SYMBOL["question"]):
                offer.standing = Standing.HINTED
            elif commenting and offer.standing < Standing.LABELLED:
                offer.standing, offer.adds = min(offer.standing, Standing.WORKING), False
        offers += found
        if SYMBOL["paragraph"] in ending:
            paragraph += 1
        if found:
            if SYMBOL["paragraph"] in ending or not ending.strip(SYMBOL["stop"]):
                heading = ""
        elif body.strip(SYMBOL["number"] + SYMBOL["quote"]):
            introduces = SYMBOL["stop"] not in ending and _HEADING.match(body[-_WINDOW:])
            heading = body[-_WINDOW:] + SYMBOL["colon"] if introduces else ""
    return offers


def _offers_in(body: str, heading: str, at: int, sentence: int, paragraph: int) -> Iterator[Offer]:
    glossed = False
    for run in _RUN.finditer(body):
        terms = [term.start() for term in _TERM.finditer(body, *run.span())]
        if not terms:
            continue
        before = body[max(0, run.start() - _WINDOW) : run.start()]
        after = body[run.end() : run.end() + _WINDOW]
        if _REJECTED.match(after) or _SUPPOSED.search(before):
            continue
        listed = bool(_OPENS_ITEM.match(before) and _CLOSES_ITEM.match(after))
        if listed and _DENIED_AFTER.match(after, 1):
            continue
        reading = (Standing.STATED, False) if listed else _read(run, before, after, heading)
        if reading is None:
            continue
        standing, converse = reading
        standing = _in_context(standing, before, heading)
        if glossed:  # In "Above: the ring is higher than the desk", only the head is on offer.
            standing = min(standing, Standing.WORKING)
        glossed = glossed or listed
        yield Offer(
            at + terms[0],
            at + run.end(),
            [at + term for term in terms],
            standing,
            sentence,
            paragraph,
            converse,
            adds=bool(_ADDS.search(heading + before + body[run.start() : terms[0]])),
            listed=listed,
        )


def _read(run: re.Match[str], before: str, after: str, heading: str) -> tuple[Standing, bool] | None:
    """A run's standing by itself and whether it is about the reference; None if about neither."""
    mention = _SUBJECT.match(before)
    subject = mention and (mention["one"] or mention["next"])
    plain = Standing.WORKING if _MEASURED.search(run[0]) else Standing.STATED
    if target := _TARGET.search(run[0]):
        converse = target[0] == SYMBOL["to_figure"]
        if subject == SYMBOL["figure" if converse else "reference"] and _LINKED.search(before):
            return None
        if _OTHER_SUBJECT.search(before) and not (mention or _CUE.search(before)):
            return None
        return (plain if mention or _CUE.search(before) else Standing.HINTED), converse
    quoted = SYMBOL["quote"] in run[0]
    about_object = mention and _LINKED.search(before)
    if _CUE.search(before) and (quoted or (_INTRODUCES.search(before) and not about_object)):
        return plain, False
    if _ENDORSED.match(after):
        return (Standing.LABELLED if SYMBOL["label"] in after[:6] else plain), False
    if about_object:
        if _ON_GRID.search(run[0]):
            return None
        if mention and mention["pair"]:
            return plain, False
        named = subject != SYMBOL["pronoun"] or SYMBOL["to_pronoun"] in run[0]
        return (Standing.WORKING if named else Standing.HINTED), subject == SYMBOL["reference"]
    if before.endswith(SYMBOL["colon"]) and _CLOSES_ITEM.match(after):
        return (plain if _CUE.search(heading) else Standing.WORKING), False
    return (Standing.HINTED, False) if quoted else None


def _in_context(standing: Standing, before: str, heading: str) -> Standing:
    """Raise or lower a standing by the words that lead up to the offer."""
    lead = "" if SYMBOL["planning"] in heading else heading
    if _IN_REASON.search(before):
        return min(standing, Standing.WORKING)
    if SYMBOL["final"] in lead + before:
        return Standing.FINAL
    if SYMBOL["planning"] not in before and _LABEL.search(lead + before):
        return Standing.LABELLED
    illustrates = SYMBOL["example"] in before and SYMBOL["offer"] not in before
    if illustrates or _CONDITIONAL.search(before):
        return min(standing, Standing.WORKING)
    if _CONCLUSION.match(before) or _CONCLUSION.match(lead):
        return Standing.CONCLUDED if standing >= Standing.STATED else standing
    if _ABOUT_ONE_AXIS.search(before) or SYMBOL["working"] in heading:
        return min(standing, Standing.WORKING)
    return standing
