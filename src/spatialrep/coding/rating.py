"""Choose the rating that a reply finally gives among those that it mentions."""

from typing import NamedTuple

from spatialrep.coding.grammar import SYMBOL, pattern
from spatialrep.coding.mentions import HIGHEST, LOWEST, Cue, Mention, find_mentions
from spatialrep.coding.phrases import Phrases

OFF_SCALE = "rating off the scale"

# A number that no neighbour accounts for, as "1 to 7", "3 rows" and "row 3" are accounted for.
_STRAY_NUMBER = pattern("""
    (?<!<to|dash|unit|coordinate|equals|break>) <number> (?! <to|dash|unit|link|defines|scale> )
""")
_LIST_ITEM = pattern("<number> <stop|close> <!break>")


class Rating(NamedTuple):
    value: float | None = None
    span: tuple[int, int] | None = None
    doubt: str = ""


def read_rating(phrases: Phrases, asked: frozenset[str]) -> Rating:
    shape = phrases.shape
    mentions = _still_standing(list(find_mentions(phrases, asked)), shape)
    if not mentions:
        stray = _STRAY_NUMBER.search(shape)
        return Rating(doubt="numbers present but none taken" if stray else "")
    best = max(mention.cue for mention in mentions)
    firmest = [mention for mention in mentions if mention.cue == best]
    chosen = firmest[-1]
    settled = best >= Cue.STATED or chosen.summarises
    if not settled and len({mention.value for mention in firmest}) > 1:
        return Rating(doubt="conflicting ratings")
    span = phrases.span(chosen.start, chosen.end)
    if chosen.value is None:
        return Rating(None, span, f"not a single number from {LOWEST} to {HIGHEST}")
    return Rating(chosen.value, span, _doubt(chosen, mentions, shape))


def _still_standing(mentions: list[Mention], shape: str) -> list[Mention]:
    """Leave out what a correction replaces, and what rates a statement of the reply's own."""
    if len(mentions) < 2:
        return mentions
    digression = shape.find(SYMBOL["other_statement"], mentions[0].end)
    if digression >= 0:
        resumed = shape.find(SYMBOL["correction"], digression)
        mentions = [
            mention
            for mention in mentions
            if mention.start < digression
            or 0 <= resumed < mention.start
            or mention.summarises
            or mention.cue == Cue.FINAL
        ]
    firm = [mention for mention in mentions if mention.cue > Cue.CONDITIONAL] or mentions
    correction = shape.rfind(SYMBOL["correction"], 0, firm[-1].start)
    return [mention for mention in mentions if mention.start > correction]


def _doubt(chosen: Mention, mentions: list[Mention], shape: str) -> str:
    if chosen.cue < Cue.FINAL and any(other.value != chosen.value for other in mentions):
        return "conflicting ratings"
    if chosen.cue == Cue.CONDITIONAL:
        return "rating under a condition or of another statement"
    if chosen.cue == Cue.WEAK:
        return "weak cue"
    if chosen.cue == Cue.PLACED and chosen.value == 1 and _LIST_ITEM.match(shape, chosen.start):
        return "may be the first number of a list"
    return ""
