"""Choose the answer among a generation reply's offers, and read its classes and directions."""

from typing import NamedTuple

from spatialrep.coding.grammar import SYMBOL, pattern
from spatialrep.coding.offers import Offer, Standing, find_offers
from spatialrep.coding.phrases import Phrases
from spatialrep.coding.senses import settle_senses
from spatialrep.grid import AXES, AXIS_OF

_OPPOSITE = {one: other for pair in AXES.values() for one, other in (pair, pair[::-1])}
_SPATIAL = pattern("<term|distance>")
_ITEM = pattern("(?: ^ | <break> ) (?: <dash> | <number> <stop|close> ) <!end>* $")
_OPTION = pattern("<distance> <relative>? <quote>? <comma|choice|slash>")
# "The ring is [some unknown word] the computer."
_UNKNOWN_RELATION = pattern(
    "<figure> <link> <padding>{0,3} <word>{1,3} <padding|bare>{1,3} <reference>"
)


class Relation(NamedTuple):
    classes: tuple[str, ...] = ()
    directions: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    doubt: str = ""


def read_relation(phrases: Phrases, cut_off: bool) -> Relation:
    shape = settle_senses(phrases.shape)
    found = find_offers(shape)
    offers = _after_last_correction(found, shape)
    # A reply that is cut off in its working has not answered yet.
    least = Standing.STATED if cut_off else Standing.HINTED
    usable = [offer for offer in offers if offer.standing >= least]
    if not usable:
        if _SPATIAL.search(shape):
            return Relation(doubt="spatial terms present but none taken")
        return Relation(doubt="unknown relation" if _UNKNOWN_RELATION.search(shape) else "")
    direct = [offer for offer in usable if not offer.converse]
    if any(offer.standing > Standing.HINTED for offer in direct):
        usable = direct
    answer = _choose(usable, shape, phrases)
    meanings = _meanings(answer, shape, phrases)
    # A mere check of the working may not be meant to replace what came before it.
    rivals = offers if answer[0].standing >= Standing.STATED else found
    return Relation(
        classes=tuple(dict.fromkeys(AXIS_OF.get(meaning, meaning) for meaning in meanings)),
        directions=tuple(meaning for meaning in meanings if meaning in AXIS_OF),
        span=phrases.span(answer[0].start, answer[-1].end),
        doubt=_doubt(answer, meanings, rivals, shape, phrases),
    )


def _after_last_correction(offers: list[Offer], shape: str) -> list[Offer]:
    if not offers:
        return offers
    correction = shape.rfind(SYMBOL["correction"], 0, offers[-1].start)
    return [offer for offer in offers if offer.start > correction]


def _choose(offers: list[Offer], shape: str, phrases: Phrases) -> list[Offer]:
    if len(offers) == 1:
        return offers
    best = max(offer.standing for offer in offers)
    passages: list[list[Offer]] = []
    previous = None
    for offer in offers:
        follows = previous is not None and passages[-1][-1] is previous
        if follows and offer.adds and offer.standing > Standing.HINTED and best < Standing.LABELLED:
            passages[-1].append(offer)
        elif offer.standing != best:
            continue
        elif passages and _continues(passages[-1][-1], offer, shape, phrases):
            passages[-1].append(offer)
        else:
            passages.append([offer])
        previous = offer
    if best > Standing.CONCLUDED:
        return passages[-1]
    # A reply that opens with its answer goes on to comment on it.
    if best <= Standing.STATED and passages[0][0].sentence == 0:
        return passages[0]
    answer = passages[-1 if best == Standing.CONCLUDED else 0]
    return _summary_of(answer, offers, shape, phrases) or answer


def _summary_of(
    answer: list[Offer], offers: list[Offer], shape: str, phrases: Phrases
) -> list[Offer] | None:
    """The one statement that joins both axes, where a reply also takes them one at a time."""
    if any(offer.listed or len(offer.terms) > 1 for offer in answer):
        return None
    parts = {*_meanings(answer, shape, phrases)}
    for offer in reversed(offers):
        if offer.standing < Standing.STATED or offer.listed or offer.adds:
            continue
        if offer.start > answer[-1].start or len(parts) > 1:
            whole = {*_meanings([offer], shape, phrases)}
            if parts <= whole and {*map(AXIS_OF.get, whole)} >= {*AXES}:
                return [offer]
    return None


def _continues(last: Offer, offer: Offer, shape: str, phrases: Phrases) -> bool:
    """Whether two offers of one standing are parts, or options, of the same answer."""
    if last.listed and offer.listed:
        return offer.sentence - last.sentence <= 4
    if _one_axis_each(_meanings([last], shape, phrases), _meanings([offer], shape, phrases)):
        return True
    if last.sentence == offer.sentence:
        return True
    if _is_item(last, shape) and _is_item(offer, shape):
        return offer.sentence - last.sentence <= 5
    return SYMBOL["line"] in shape[last.end : last.end + 4] and offer.sentence == last.sentence + 1


def _is_item(offer: Offer, shape: str) -> bool:
    return bool(_ITEM.search(shape[max(0, offer.start - 30) : offer.start]))


def _one_axis_each(first: list[str], second: list[str]) -> bool:
    return len(first) == len(second) == 1 and {*map(AXIS_OF.get, first + second)} == {*AXES}


def _meanings(offers: list[Offer], shape: str, phrases: Phrases) -> list[str]:
    """The distinct directions, or classes where there is no direction, in order."""
    meanings: dict[str, None] = {}
    for offer in offers:
        directed = any(phrases.meanings[term] in AXIS_OF for term in offer.terms[:8])
        for term in offer.terms:
            if directed and shape[term] == SYMBOL["distance"] and not _is_option(term, shape):
                continue
            meaning = phrases.meanings[term] or "other"
            meanings[_OPPOSITE.get(meaning, meaning) if offer.converse else meaning] = None
    return list(meanings)


def _is_option(term: int, shape: str) -> bool:
    return bool(_OPTION.match(shape, term))


def _doubt(
    answer: list[Offer], meanings: list[str], offers: list[Offer], shape: str, phrases: Phrases
) -> str:
    standing = answer[0].standing
    if any(offer.converse for offer in answer):
        return "converse of what the reply says about the reference"
    if standing == Standing.HINTED:
        return "weak cue"
    if any(_OPPOSITE.get(meaning) in meanings for meaning in meanings):
        return "opposite directions in one answer"
    if standing == Standing.FINAL or len(offers) == len(answer):
        return ""
    floor = min(standing, Standing.STATED)
    rivals = _meanings([offer for offer in offers if offer.standing >= floor], shape, phrases)
    return "" if {*rivals} <= {*meanings} else "conflicting answers"
