"""Find every passage of a generation reply that offers a relation, and how firmly it does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    converse: bool = False
    adds: bool = False  # "Alternatively, ...", "It is also ..."
    listed: bool = False
    describes: bool = False  # Its sentence only says where the figure is: "It sits to the right".


_SENTENCE = pattern("(<!end>++) (<end>*+)")
# Terms with all that may stand among them, up to the next clause. A list may have unknown items.
_RUN = pattern("""
    (?: <term|distance|bare|padding|numeral|unit|cell|target|possessive|relative|open|close>
      | <negation|ignored|addition>
      | <and|contrast> (?! <and|article>{0,3} <object|pronoun> )
      | <word> (?=<target>) | <place> (?= <of|relative> <article>? <target> )
      | (?<=<article|numeral|joiner>) <word> (?= <bare|filler|article>{0,3} <term> )
      | (?: (?<=<and>) | (?<=<and><filler|bare>) | (?<=<and><bare><article>) )
        <word>{1,2} <padding|relative|bare|distance|to_pronoun>{0,3} (?= <and> | $ )
    )++
""")
_TERM = pattern("<term|distance>")
_TARGET = pattern("<to_figure|to_reference>")
_PAIR = pattern("<object> <joiner> <article>? <object> <link> $")
# The mention just before the run, or else the last that has a verb, or else the last.
_SUBJECT = pattern("""
    .* (<object|pronoun>) $
  | .* (<object|pronoun>) (?: <open> <word> <close> )?
    <cell|bare|comma|open|close|padding|numeral|unit|relative|target>{0,10} <link>
  | .* (<object|pronoun>)
""")
_LINKED = pattern("(?: <link> | <object|pronoun> <colon> ) $")
_OWN_VERB = pattern("<object> <cell|bare|padding>{0,6} <link>+ $")
_CONTINUED = pattern("<comma>? <joiner|contrast>")
_OTHER_OBJECT = pattern("<word|place>")
_OTHER_KEY = pattern("<quote> <word|negation|commentary>{1,3} <quote> <colon> $")
_OTHER_SUBJECT = pattern("<word|place|cell|coordinate> <open|close|cell>{0,3} <link> $")
_ON_GRID = pattern(
    "<bare|cell> <comma>? <article> <term>{1,2} <filler>? (?: <and|cell|open|bare> | $ )"
)
_PAUSES = pattern("<and|contrast|open|close|relative|target>")
_MEASURED = pattern("<numeral> <unit>")
_OPENS_ITEM = pattern("(?: <dash|quote|colon|final> | <word|article|numeral> <close> )*+ <link>? $")
_UNKNOWN_ITEM = pattern(
    "<dash|quote>? <word> <padding|relative|bare>{0,2} <comma> <padding>{0,3} <term>"
)
# A line such as "Relation: above" or "A: above", or a member of a JSON object.
_FIELD = pattern("""
    (?: ^ <dash|quote>? | <comma> <quote> ) (?: <word>? <key> | <indefinite|bearing> )
    <quote>? <colon> <!reason>* $
""")
_CLOSES_ITEM = pattern("<colon|dash|reason|condition|saying> | $")
_INTRODUCES = pattern(
    "<link|colon|equals|dash|label|offer|saying|final|example|conclusion|correction> $"
)
_CUE = pattern("<label|offer|final|saying|blank|conclusion|correction|addition>")
_OFFER = pattern("<offer>")
_ENDORSED = pattern("(?: <link> <article|filler|word>{0,3} )? <label|offer>")
_REJECTED = pattern("<colon|dash|link>{0,2} <filler|article>{0,2} <rejection> | <link> <negation>")
_DENIED_AFTER = pattern("<negation> <quote|close>* $")
_NAMES_CELL = pattern("<colon|dash> <cell> $")
_SUPPOSED = pattern("<counterfactual> <!contrast>* $")
_CONDITIONAL = pattern("<condition> <!contrast|conclusion>* $")
_IN_REASON = pattern("<reason> <!comma|colon|conclusion>* $")
# "For example, one would write \boxed{left}"
_SHOWN_FOR_FORM = pattern(
    "<example|rejection> <!conclusion|comma>* <link|saying|colon> <final> <quote>? $"
)
_ABOUT_ONE_AXIS = pattern("<working> | <coordinate> <!comma>{0,6} <colon>")
_LABEL = pattern("""
    <label> <!comma|reason>{0,20}? (?: <colon|link|equals|dash> <!reason>* | $ )  $
  | <label> <comma|padding> <!reason>* $
""")
_CONCLUSION = pattern("<dash|quote|numeral|word|contrast|comma>{0,2} <conclusion>")
_ADDS = pattern("<addition> | ^ <dash|open|quote>* <choice|joiner>")
_HEADING = pattern("<!colon>{1,5} $ | .* <colon|link> <quote>? $")
_DESCRIBES = pattern("""
    (?: <bare>? <word> <comma> )? <quote|filler|contrast|joiner|addition|comma>{0,3}
    <article>? <figure|pronoun> <filler|addition>? (?: <link>{1,2} | <unknown> ) $
""")
_UNREAL = pattern("<condition|counterfactual>")
_TRAILING = "".join(
    SYMBOL[role]
    for role in (
        *(
            "article",
            "indefinite",
            "bare",
            "comma",
            "joiner",
            "choice",
            "contrast",
            "quote",
            "open",
        ),
    )
)
_WINDOW = 60


def find_offers(shape: str) -> list[Offer]:
    offers: list[Offer] = []
    heading = ""  # What introduces this sentence, as "Final answer:" does the line below it.
    commenting = False
    for index, sentence in enumerate(_SENTENCE.finditer(shape)):
        body, ending = sentence.groups()
        if offers and SYMBOL["commentary"] in body[:4]:
            commenting = True
        elif SYMBOL["correction"] in body:
            commenting = False
        found = []
        if _TERM.search(body):
            found = list(_offers_in(body, heading, sentence.start(), index))
        if ending.startswith(SYMBOL["question"]):
            found = [replace(offer, standing=Standing.HINTED) for offer in found if offer.listed]
        for offer in found:
            if commenting and offer.standing < Standing.LABELLED:
                offer.standing = min(offer.standing, Standing.WORKING)
                offer.adds = offer.describes = False
        offers += found
        if found:
            if SYMBOL["paragraph"] in ending or not ending.strip(SYMBOL["stop"]):
                heading = ""
        elif body.strip(SYMBOL["number"] + SYMBOL["quote"]):
            introduces = SYMBOL["stop"] not in ending and _HEADING.match(body[-_WINDOW:])
            heading = body[-_WINDOW:] + SYMBOL["colon"] if introduces else ""
    return offers


def _offers_in(body: str, heading: str, at: int, sentence: int) -> Iterator[Offer]:
    glossed = False
    for run in _RUN.finditer(body):
        terms = [term.start() for term in _TERM.finditer(body, *run.span())]
        if not terms:
            continue
        before = body[max(0, run.start() - _WINDOW) : run.start()]
        after = body[run.end() : run.end() + _WINDOW]
        if _REJECTED.match(after) or _SUPPOSED.search(before):
            continue
        listed = bool(
            (_OPENS_ITEM.match(before) or (run.start() < 3 and _UNKNOWN_ITEM.match(body)))
            and _CLOSES_ITEM.match(after)
        )
        if listed and (_DENIED_AFTER.match(after, 1) or _NAMES_CELL.match(after)):
            continue
        reading = _read_item(after, heading) if listed else _read(run, before, after, heading)
        if reading is None:
            continue
        standing, converse = reading
        standing = _in_context(standing, before, heading)
        if glossed:  # In "Above: the ring is higher than the desk", only the head is on offer.
            standing = min(standing, Standing.WORKING)
        glossed = glossed or listed
        yield Offer(
            at + terms[0],
            at + run.start() + len(run[0].rstrip(_TRAILING)),
            [at + term for term in terms],
            standing,
            sentence,
            converse,
            adds=run[0].endswith(SYMBOL["addition"])
            or bool(_ADDS.search(heading + before + body[run.start() : terms[0]])),
            listed=listed,
            describes=not (converse or heading or _UNREAL.search(after))
            and bool(_DESCRIBES.match(before)),
        )


def _read_item(after: str, heading: str) -> tuple[Standing, bool]:
    """Terms that open a line are on offer, unless they only head a note about coordinates."""
    notes = SYMBOL["coordinate"] in after and not _CUE.search(heading)
    return (Standing.WORKING if notes else Standing.STATED), False


def _read(
    run: re.Match[str], before: str, after: str, heading: str
) -> tuple[Standing, bool] | None:
    """A run's standing by itself and whether it is about the reference; None if about neither."""
    mention = _SUBJECT.match(before)
    subject = "".join(mention.groups("")) if mention else ""
    standing = Standing.WORKING if _MEASURED.search(run[0]) else Standing.STATED
    cued = _CUE.search(before)
    if target := _TARGET.search(run[0]):
        converse = target[0] == SYMBOL["to_figure"]
        if subject == SYMBOL["figure" if converse else "reference"] and _OWN_VERB.search(before):
            return None
        if subject or cued:
            return standing, converse
        return None if _OTHER_SUBJECT.search(before) else (Standing.HINTED, converse)

    if not subject and _OTHER_SUBJECT.search(before) and _names_other_object(run[0], after):
        return None
    quoted = SYMBOL["quote"] in run[0]
    if quoted and _OTHER_KEY.search(before):
        return Standing.HINTED, False
    to_it = SYMBOL["to_pronoun"] in run[0]
    predicated = subject and (to_it or _LINKED.search(before) or _CONTINUED.match(run[0]))
    if cued and (
        quoted or (_INTRODUCES.search(before) and not predicated and _CUE.search(before[-12:]))
    ):
        return standing, False
    if _ENDORSED.match(after):
        return (Standing.LABELLED if SYMBOL["label"] in after[:6] else standing), False
    if predicated:
        if not to_it and (_ON_GRID.search(run[0]) or _names_other_object(run[0], after)):
            return None
        if _PAIR.search(before):
            return standing, False
        if to_it:
            return standing, subject == SYMBOL["reference"]
        # "It is also to the left" can only be about the object that was just placed.
        named = subject != SYMBOL["pronoun"] or SYMBOL["addition"] in before[-3:] + run[0]
        return (Standing.WORKING if named else Standing.HINTED), subject == SYMBOL["reference"]
    if before.endswith(SYMBOL["colon"]) and _CLOSES_ITEM.match(after):
        return (standing if _CUE.search(heading) else Standing.WORKING), False
    return (Standing.HINTED, False) if quoted else None


def _names_other_object(run: str, after: str) -> bool:
    """As "the ring is under the table" does."""
    return bool(_OTHER_OBJECT.match(after)) and not _PAUSES.search(run)


def _in_context(standing: Standing, before: str, heading: str) -> Standing:
    """Raise or lower a standing by the words that lead up to the offer."""
    lead = "" if SYMBOL["planning"] in heading else heading
    if _IN_REASON.search(before) or _SHOWN_FOR_FORM.search(before):
        return min(standing, Standing.WORKING)
    if SYMBOL["final"] in lead + before:
        return Standing.FINAL
    if SYMBOL["planning"] not in before and (_LABEL.search(lead + before) or _FIELD.search(before)):
        return Standing.LABELLED
    illustrates = SYMBOL["example"] in before and not _OFFER.search(before)
    if illustrates or _CONDITIONAL.search(before):
        return min(standing, Standing.WORKING)
    if _CONCLUSION.match(before) or _CONCLUSION.match(lead):
        return Standing.CONCLUDED if standing >= Standing.STATED else standing
    if _ABOUT_ONE_AXIS.search(before) or SYMBOL["working"] in heading:
        return min(standing, Standing.WORKING)
    return standing
