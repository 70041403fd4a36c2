"""Choose the rating that a reply finally gives among those that it mentions."""

from dataclasses import replace
from typing import NamedTuple

from spatialrep.coding.cues import Cue
from spatialrep.coding.grammar import SYMBOL, pattern
from spatialrep.coding.legend import turns_the_scale, without_legend
from spatialrep.coding.mentions import Mention, find_mentions
from spatialrep.coding.phrases import Phrases
from spatialrep.coding.run_on import FirstAnswers, end_of_answer, has_unclear_heading
from spatialrep.coding.standing import Standing
from spatialrep.coding.verdicts import empty_verdicts
from spatialrep.core.rating_scale import RatingScale

OFF_SCALE = "rating off the scale"
_CONFLICT = "conflicting ratings"
_NONE_TAKEN = "numbers present but none taken"
_LIST_NUMBER = "may be the first number of a list"

# A number that no neighbour accounts for, as "1 to 7", "3 rows" and "row 3" are accounted for.
_STRAY_NUMBER = pattern("""
    (?<!<to|dash|unit|coordinate|equals|break>) <number> (?! <to|dash|unit|link|defines|scale> )
  | <rating_verb> <demonstrative> <number_word> <stop>
""")
# A weak cue that needs no doubt: "which makes this a 1", or the last member of a JSON object.
_ANNOUNCED = pattern("(?<=<indefinite>) <number> | (?<=<quote><colon>) <number> $")
# Between two labelled ratings: the objects are placed anew, and nothing is reconsidered.
_ANOTHER_CASE = pattern("(?= .*? (?: <cell> | <object> <link> ) ) <!contrast|conclusion>*+ $")
# Or other things are placed, as in "Position A: (3, 5)", and no sentence opens a second thought.
_OTHER_THINGS = pattern("""
    (?= .*? <colon> <cell> ) (?! .*? <end> <contrast|conclusion> ) <!object>*+ $
""")
# "1. The ring ...", "1) The ring ..."
_LIST_ITEM = pattern("<number> <stop|close> <!break>")
# "1. The statement is completely acceptable."
_ITEM_OF_PRAISE = pattern("""
    <number> <stop|close> <!end|negation|rejection|reason|contrast>{0,24}
    <statement|quote> <link> <article|filler>{0,2} <endorsement|most_apt|praise>
""")
# What leads up to a last number that nothing calls a rating: a line break, or a sum in a reason.
_BEFORE_STRAY = pattern("""
    <break> <quote|open>? $
  | <reason|as|quantity|coordinate|unit> <!end|rating_noun|conclusion|scale>{0,8}
    <numeral> <dash|operator> <numeral> <close>? <equals|rating_verb> <final>? $
""")
# "My rating is:" on the line before
_INTRODUCES_RATING = pattern("""
    (?: <rating_noun|rating_verb|final|conclusion|scale>
        <!end|quantity|unit|coordinate|as|reason>{0,12} <colon|link|equals>
      | <rating_noun|final|conclusion> <comma>? | <rating_verb> <statement|as|article>{0,3} )
    <break> <dash|quote|open>? $
""")
# "6 - 4 =" on the line before, but not "Rating = 7 - 2 =" or "the scale of 1-7 is:".
_SUM_ABOVE = pattern("""
    (?<!<scale|open|equals|colon|dash|operator>) (?<!<scale><of|word>)
    <numeral> <dash|operator> <numeral> <equals|link> <colon>? <break> $
""")
# A number that ends the reply.
_LAST_NUMBER = pattern("<numeral> <quote|close>? <stop>? $")
# "At first I would say 6"
_DRAFT = pattern("<others|aspect> <!end|contrast|conclusion|comma>* $")
_LEAD = 24  # How many phrases before a number are looked at.


class Rating(NamedTuple):
    """A reply's rating, where in its text that stands, and any reason to check it."""

    value: float | None = None
    span: tuple[int, int] | None = None
    doubt: str = ""


def read_rating(
    phrases: Phrases, asked: frozenset[str], scale: RatingScale, *, cut_off: bool
) -> Rating:
    """`asked` holds the meanings of the terms in the statement that is to be rated."""
    numbers = list(find_mentions(phrases, asked, scale))
    cued = [mention for mention in numbers if mention.cue > Cue.NONE]
    first_answers = FirstAnswers(
        firm=next((mention.end for mention in cued if mention.cue >= Cue.PLACED), None),
        settled=next((mention.end for mention in cued if _is_settled(mention)), None),
        labelled=next((mention.end for mention in cued if mention.cue >= Cue.LABELLED), None),
    )
    shape = phrases.shape[: end_of_answer(phrases.shape, first_answers)]

    mentions = _candidates(cued, shape, cut_off=cut_off)
    if not mentions:
        return Rating() if cut_off else _without_cue(numbers, shape, phrases, scale)
    stray = mentions.pop() if _ends_in_stray_number(mentions, shape) else None
    firmest = _firmest(mentions)
    best_cue = firmest[0].cue
    chosen = _choose(firmest, mentions, shape)

    if _is_withdrawn(chosen, shape):
        return Rating(doubt=_NONE_TAKEN if best_cue >= Cue.STATED else "")
    firmest_differ = len({mention.value for mention in firmest}) > 1
    if firmest_differ and best_cue < Cue.STATED and not chosen.summarises:
        return Rating(doubt=_CONFLICT)
    span = phrases.span(chosen.start, chosen.end)
    if chosen.off_scale:
        return Rating(span=span, doubt=OFF_SCALE)
    if chosen.value is None:
        return Rating(span=span, doubt=f"not a single number from {min(scale)} to {max(scale)}")
    if _numbers_an_item_of_praise(chosen, shape, scale):
        return Rating(doubt=_LIST_NUMBER)

    has_stray_rival = stray is not None and stray.cue >= best_cue
    may_be_unfinished = has_unclear_heading(phrases.shape, first_answers) and _has_firm_rival(
        chosen, cued
    )
    if turns_the_scale(phrases, scale):
        doubt = "may read the scale the other way round"
    elif has_stray_rival or may_be_unfinished:
        doubt = _CONFLICT
    else:
        doubt = _doubt(chosen, mentions, shape)
    return Rating(chosen.value, span, doubt)


def _candidates(cued: list[Mention], shape: str, *, cut_off: bool) -> list[Mention]:
    """The mentions to choose from. `shape` ends where the answer does."""
    # A reply that is cut off or declines has not answered with a number that it only weighed.
    least = Cue.PLACED if cut_off or SYMBOL["refusal"] in shape else Cue.CONDITIONAL
    mentions = [mention for mention in cued if mention.start < len(shape) and mention.cue >= least]
    if len(mentions) < 2:
        return mentions
    mentions = _after_last_correction(_without_digression(mentions, shape), shape)
    # Fields that differ, such as "Direction score: 7" and "Distance score: 3", rate only parts.
    if len({mention.value for mention in mentions if mention.cue == Cue.QUALIFIED}) > 1:
        return [
            replace(mention, cue=Cue.WEAK) if mention.cue == Cue.QUALIFIED else mention
            for mention in mentions
        ]
    return mentions


def _firmest(mentions: list[Mention]) -> list[Mention]:
    """Those with the best cue. Of stated ratings, the model's own come before the others."""
    best = max(mention.cue for mention in mentions)
    firmest = [mention for mention in mentions if mention.cue == best]
    personal = [mention for mention in firmest if mention.personal]
    return personal if best == Cue.STATED and personal else firmest


def _choose(firmest: list[Mention], mentions: list[Mention], shape: str) -> Mention:
    """The last of the firmest, unless the reply has gone on to rate a case of its own."""
    last = firmest[-1]
    if last.cue == Cue.LABELLED:
        first = next(mention for mention in mentions if mention.cue == last.cue or mention.alone)
        between = shape[first.end : last.start]
        is_another_case = _ANOTHER_CASE.match(between) or _OTHER_THINGS.match(between)
        if first.value != last.value and is_another_case:
            return first
    return last


def _numbers_an_item_of_praise(chosen: Mention, shape: str, scale: RatingScale) -> bool:
    """As the 1 of "1. The statement is acceptable" does, if 1 would be a poor rating."""
    one_is_poor = abs(scale.worst - 1) < abs(scale.best - 1)
    is_praise = bool(_ITEM_OF_PRAISE.match(shape, chosen.start))
    return one_is_poor and is_praise and _may_open_list(chosen, shape)


def _has_firm_rival(chosen: Mention, cued: list[Mention]) -> bool:
    return any(other.cue >= Cue.PLACED and other.value != chosen.value for other in cued)


def _without_cue(
    numbers: list[Mention], shape: str, phrases: Phrases, scale: RatingScale
) -> Rating:
    """The one value of the scale that nothing accounts for, if there is just one."""
    remaining = [mention for mention in numbers if mention.start < len(shape)]
    if len({mention.value for mention in remaining}) == 1:
        last = remaining[-1]
        if SYMBOL["refusal"] not in shape and not _is_withdrawn(last, shape):
            return Rating(last.value, phrases.span(last.start, last.end), "the only number left")
    if remaining or _STRAY_NUMBER.search(without_legend(phrases, scale), 0, len(shape)):
        return Rating(doubt=_NONE_TAKEN)
    return Rating()


def _ends_in_stray_number(mentions: list[Mention], shape: str) -> bool:
    """Whether a bare last number follows a stated rating, and neither repeats nor weighs it."""
    *earlier, last = mentions
    if not _is_bare_or_a_sum(last, shape):
        return False
    values_by_cue: dict[Cue, list[float]] = {}
    for mention in earlier:
        is_draft = _DRAFT.search(shape, max(0, mention.start - _LEAD), mention.start)
        least = Cue.STATED if _LIST_ITEM.match(shape, mention.start) else Cue.PLACED
        if mention.value is not None and mention.cue >= least and not is_draft:
            values_by_cue.setdefault(mention.cue, []).append(mention.value)
    if not values_by_cue:
        return False
    stated = values_by_cue[max(values_by_cue)]
    return last.value is None or not min(stated) <= last.value <= max(stated)


def _is_bare_or_a_sum(mention: Mention, shape: str) -> bool:
    """Whether a number is the result of a sum, or ends the reply with nothing to introduce it."""
    lead_start = max(0, mention.start - _LEAD)
    if _SUM_ABOVE.search(shape, lead_start, mention.start):
        return True
    return bool(
        _LAST_NUMBER.match(shape, mention.start)
        and _BEFORE_STRAY.search(shape, lead_start, mention.start)
        and not _INTRODUCES_RATING.search(shape, lead_start, mention.start)
    )


def _is_settled(mention: Mention) -> bool:
    return mention.cue >= Cue.STATED or (mention.alone and mention.cue == Cue.PLACED)


def _is_withdrawn(chosen: Mention, shape: str) -> bool:
    """Whether a verdict such as "Rating: N/A" follows the rating and outranks it."""
    least = Standing.FINAL if chosen.cue > Cue.STATED else Standing.STATED
    return len(shape) > chosen.end + 1 and any(
        verdict.kind == "declined" and verdict.standing >= least and verdict.start >= chosen.end
        for verdict in empty_verdicts(shape)
    )


def _without_digression(mentions: list[Mention], shape: str) -> list[Mention]:
    """Leave out what rates a statement of the reply's own: "A better statement would get 7"."""
    digression = shape.find(SYMBOL["other_statement"], mentions[0].end)
    if digression == -1:
        return mentions
    resumed = shape.find(SYMBOL["correction"], digression)
    if resumed == -1:
        resumed = len(shape)
    return [
        mention
        for mention in mentions
        if not digression <= mention.start <= resumed
        or mention.summarises
        or mention.cue == Cue.FINAL
    ]


def _after_last_correction(mentions: list[Mention], shape: str) -> list[Mention]:
    """Leave out what a correction replaces: the 6 of "6. Wait, it is a 2"."""
    unconditional = [mention for mention in mentions if mention.cue > Cue.CONDITIONAL]
    last = (unconditional or mentions)[-1]
    correction = shape.rfind(SYMBOL["correction"], 0, last.start)
    return [mention for mention in mentions if mention.start > correction]


def _rivals(other: Mention, chosen: Mention) -> bool:
    """Whether another mention has a different value, and is firm enough to cast doubt."""
    if other.value == chosen.value:
        return False
    if other.alone and other.start < chosen.start and chosen.cue < Cue.FINAL:
        return True
    is_later = other.start > chosen.start
    if chosen.cue <= Cue.STATED:
        firm_enough = Cue.WEAK if is_later else Cue.PLACED
        return other.cue >= min(chosen.cue, firm_enough)
    if other.cue == chosen.cue:
        return True
    if is_later and other.summarises and other.cue >= Cue.STATED:
        return True
    return chosen.cue == Cue.QUALIFIED and other.personal


def _doubt(chosen: Mention, mentions: list[Mention], shape: str) -> str:
    if any(_rivals(other, chosen) for other in mentions):
        return _CONFLICT
    if chosen.cue == Cue.CONDITIONAL:
        return "rating under a condition or of another statement"
    if chosen.cue == Cue.WEAK and not _ANNOUNCED.match(shape, chosen.start):
        return "weak cue"
    if chosen.may_be_pronoun and chosen.cue <= Cue.STATED:
        return "weak cue"
    return _LIST_NUMBER if _may_open_list(chosen, shape) else ""


def _may_open_list(chosen: Mention, shape: str) -> bool:
    return (
        chosen.cue == Cue.PLACED
        and chosen.value == 1
        and bool(_LIST_ITEM.match(shape, chosen.start))
    )
