"""Every effect that is tested: how it is estimated, its words, and what the paper says of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from spatialrep.analysis import levels, naming_effects, rating_effects, scores
from spatialrep.analysis.across_items import Quantities, Statistic
from spatialrep.analysis.estimates import Estimate
from spatialrep.config.models import PUBLISHED_MODELS
from spatialrep.config.study import Margins
from spatialrep.core.grid import DIRECTIONS
from spatialrep.core.layout import Layout
from spatialrep.core.people import People


class Sentences(NamedTuple):
    """What to tell a reader when the estimate is above zero, below it, and surely near it."""

    higher: str
    lower: str
    absent: str


class Claim(NamedTuple):
    """What Wu & Deng (2025) say in general, and of which of their models."""

    text: str
    present_in: tuple[str, ...] = ()
    absent_in: tuple[str, ...] = ()

    def about(self, name_in_paper: str | None) -> str | None:
        """The paper's verdict, if this is one of its models and it gives one."""
        if name_in_paper in self.present_in:
            return "present"
        return "absent" if name_in_paper in self.absent_in else None


@dataclass(frozen=True)
class Effect:
    """One thing to test in a group's maps.

    `estimate` takes the maps, and also people's if it is measured `against` them. An effect with a
    `claim` gets a row in effects.csv, and one that `is_contrasted` a row in contrasts.csv.
    One that is `in_people` is estimated for them too, and one that `needs_a_turn` only where the
    reference is turned. One with a `question` is a column of the report's grid of effects, and
    the Methods give the `definition` of one that was tested.
    """

    title: str
    unit: str
    scale: Literal["share", "rating", "correlation"]
    estimate: Callable[..., Estimate]
    against: Literal["people", "lowest_temperature"] | None = None
    is_contrasted: bool = False
    in_people: bool = False
    needs_a_turn: bool = False
    claim: Claim | None = None
    sentences: Sentences | None = None
    question: str | None = None
    definition: str = ""

    @property
    def task(self) -> str:
        """The task whose replies it rests on."""
        return "rating" if self.scale == "rating" else "generation"

    def statistic(self, people: People) -> Statistic:
        """How it is estimated from one group's maps."""
        if self.against == "people":
            return Statistic(self.task, partial(self.estimate, people=people), (), True)
        is_of_directions = self.in_people and self.task == "rating"
        return Statistic(self.task, self.estimate, DIRECTIONS * is_of_directions)


BEST = ("GPT-4", "ZhipuAI")
_OTHERS = ("GPT-3.5-Turbo", "Qwen-Turbo", "Llama3-8B")


def _likeness(axis: str, claim: Claim) -> Effect:
    return Effect(
        f"Likeness to people, {axis}",
        "correlation of first-term maps",
        "correlation",
        partial(naming_effects.human_likeness, axis=axis),
        against="people",
        claim=claim,
        definition=f"the correlation of a model's map of {axis} first terms with people's",
        question=f"Uses {axis} terms where people do",
        sentences=Sentences(
            f"Its use of {axis} terms resembles people's from cell to cell (r = {{size}}).",
            f"Its use of {axis} terms is the opposite of people's, cell by cell (r = −{{size}}).",
            "",
        ),
    )


def _frame(whose: str) -> Effect:
    return Effect(
        f"{whose.capitalize()}'s frame",
        "rating where true in it alone, minus in neither",
        "rating",
        partial(rating_effects.frame, is_viewers=whose == "viewer"),
        is_contrasted=True,
        in_people=True,
        needs_a_turn=True,
        claim=Claim("none"),
        definition=f"a relation's rating where it was true in the {whose}'s frame alone, minus "
        "that where it was true in neither, averaged over the four relations",
        question=f"Follows the {whose}'s directions",
        sentences=Sentences(
            f"It rates a statement higher where the {whose}'s frame makes it true, by {{size}}.",
            f"It rates a statement lower where the {whose}'s frame makes it true, by {{size}}.",
            f"The {whose}'s frame makes no difference to its ratings.",
        ),
    )


EFFECTS = {
    "validity": Effect(
        "Valid share", "share of descriptions", "share", levels.validity, is_contrasted=True
    ),
    "correct": Effect(
        "Correct share", "share of descriptions", "share", levels.correct, is_contrasted=True
    ),
    "vertical_preference": Effect(
        "Vertical preference",
        "vertical minus horizontal share",
        "share",
        naming_effects.vertical_preference,
        is_contrasted=True,
        in_people=True,
        definition="the share of vertical first terms minus that of horizontal ones",
        question="Prefers vertical terms",
        claim=Claim(
            "present, except in Qwen-Turbo", (*BEST, "GPT-3.5-Turbo", "Llama3-8B"), ("Qwen-Turbo",)
        ),
        sentences=Sentences(
            "It names vertical terms first more often than horizontal ones, by a share of {size}.",
            "It names horizontal terms first more often than vertical ones, by a share of {size}.",
            "It prefers neither vertical nor horizontal terms.",
        ),
    ),
    "mean_rating": Effect(
        "Mean rating", "rating", "rating", levels.mean_rating, is_contrasted=True
    ),
    "congruence": Effect(
        "True–false gap",
        "rating where true minus where false",
        "rating",
        rating_effects.congruence,
        is_contrasted=True,
        in_people=True,
        definition="a relation's mean rating where it was true, minus that where it was false, "
        "averaged over the four relations (`congruence` in the tables' files)",
        question="Tells true statements from false",
        claim=Claim("present in GPT-4 and ZhipuAI only", BEST, _OTHERS),
        sentences=Sentences(
            "It rates true statements higher than false ones, by {size} points of the scale.",
            "It rates false statements higher than true ones, by {size} points of the scale.",
            "It rates true and false statements alike.",
        ),
    ),
    "right_deficit": Effect(
        "Right deficit",
        "true–false gap of left minus right",
        "rating",
        rating_effects.right_deficit,
        is_contrasted=True,
        in_people=True,
        definition="the true–false gap of “left” minus that of “right”",
        question="Does worse with “right” than “left”",
        claim=Claim("present in GPT-4; all models fail at right", ("GPT-4",)),
        sentences=Sentences(
            "It tells true from false less well for “right” than for “left”, by {size}.",
            "It tells true from false less well for “left” than for “right”, by {size}.",
            "It does as well, or as badly, with “right” as with “left”.",
        ),
    ),
    "axial_rating": Effect(
        "Axial effect in ratings",
        "rating on minus off the axis",
        "rating",
        rating_effects.axial_rating,
        is_contrasted=True,
        in_people=True,
        definition="a true relation's mean rating on its axis minus that off it",
        question="Rates higher straight along an axis",
        claim=Claim("absent", absent_in=PUBLISHED_MODELS),
        sentences=Sentences(
            "It rates a true statement higher on the axis than off it, by {size}.",
            "It rates a true statement lower on the axis than off it, by {size}.",
            "It rates true statements alike on and off the axis.",
        ),
    ),
    "viewer_frame": _frame("viewer"),
    "object_frame": _frame("object"),
    "axial_naming": Effect(
        "Axial effect in naming",
        "vertical share, steep minus shallow",
        "share",
        naming_effects.axial_naming,
        in_people=True,
        definition="the share of valid descriptions that began with a vertical term in cells "
        "nearer the vertical axis, minus that in cells nearer the horizontal, off the axes",
        claim=Claim("none"),
        sentences=Sentences(
            "Off the axes, it tends to name the nearer axis first, by a share of {size}.",
            "Off the axes, it tends to name the farther axis first, by a share of {size}.",
            "Off the axes, which one is nearer makes no difference to what it names first.",
        ),
    ),
    "human_likeness_horizontal": _likeness(
        "horizontal", Claim("absent, judged by Diff_norm over 0.5", absent_in=PUBLISHED_MODELS)
    ),
    "human_likeness_vertical": _likeness(
        "vertical",
        Claim("present in GPT-4 and ZhipuAI only, judged by Diff_norm under 0.5", BEST, _OTHERS),
    ),
    "temperature_validity": Effect(
        "Temperature and validity",
        "change in valid share",
        "share",
        levels.validity,
        against="lowest_temperature",
        definition="the change in validity from a model's lowest temperature",
        question="Temperature changes its validity",
        claim=Claim("absent", absent_in=PUBLISHED_MODELS),
        sentences=Sentences(
            "At {temperature}, its share of valid replies is {size} higher.",
            "At {temperature}, its share of valid replies is {size} lower.",
            "At {temperature}, its share of valid replies is about the same.",
        ),
    ),
    "temperature_rating": Effect(
        "Temperature and ratings",
        "change in mean rating",
        "rating",
        levels.mean_rating,
        against="lowest_temperature",
        definition="the change in the mean rating from a model's lowest temperature",
        question="Temperature changes its ratings",
        claim=Claim("absent", absent_in=PUBLISHED_MODELS),
        sentences=Sentences(
            "At {temperature}, its ratings are {size} higher.",
            "At {temperature}, its ratings are {size} lower.",
            "At {temperature}, its ratings are about the same.",
        ),
    ),
}
CLAIMS = {name: effect for name, effect in EFFECTS.items() if effect.claim}
OF_ONE_GROUP = {name: each for name, each in CLAIMS.items() if each.against != "lowest_temperature"}
CONTRASTS = {name: effect for name, effect in EFFECTS.items() if effect.is_contrasted}
OF_A_RELATION = "rating_"  # leads the name of a relation's rating where it is true


def for_layout(effects: Mapping[str, Effect], layout: Layout) -> dict[str, Effect]:
    """Those of the effects that a layout has."""
    return {name: each for name, each in effects.items() if layout.is_turned >= each.needs_a_turn}


@lru_cache(maxsize=8)  # maps remember what they gave for the very same statistic
def scores_and_effects(people: People, layout: Layout) -> Quantities:
    """Everything that can be estimated from one group's maps."""
    effects = for_layout(OF_ONE_GROUP, layout)
    return {**scores.scores_for(people), **{n: [e.statistic(people)] for n, e in effects.items()}}


def margin_of(name: str, margins: Margins) -> float:
    """How small a score, effect or rating has to be to count as absent. A correlation never is."""
    if name in scores.SCORES:
        return scores.MARGIN
    scale = EFFECTS[name].scale if name in EFFECTS else "rating"
    return {"share": margins.share_margin, "rating": margins.rating_margin}.get(scale, 0)


def title_of(name: str) -> str:
    """The same things, as a reader knows them."""
    if name in scores.SCORES:
        return f"{name.capitalize()} score"
    if name in EFFECTS:
        return EFFECTS[name].title
    return f"Rating of “{name.removeprefix(OF_A_RELATION)}”"
