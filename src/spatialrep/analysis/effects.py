"""Every effect that is tested: how it is estimated, its words, and what the paper says of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from spatialrep.analysis import changes, naming_effects, rating_effects
from spatialrep.analysis.inference import Result
from spatialrep.config.models import PUBLISHED_MODELS
from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.config.study import Criteria
from spatialrep.core.maps import Maps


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

    `test` takes the maps, and after them whatever the effect is measured `against`. An effect with
    a `claim` gets a row in effects.csv. One with a `change`, which tests how two groups differ in
    it, gets a row in contrasts.csv. `in_people` names the study that gives people's own value.
    """

    title: str
    unit: str
    scale: Literal["share", "rating", "correlation"]
    test: Callable[..., Result] | None = None
    against: Literal["people", "lowest_temperature"] | None = None
    change: Callable[[Maps, Maps], Result] | None = None
    in_people: str | None = None
    claim: Claim | None = None
    sentences: Sentences | None = None

    def margin(self, criteria: Criteria) -> float:
        """How small the effect has to be to count as absent. A correlation never is."""
        margins = {"share": criteria.share_margin, "rating": criteria.rating_margin}
        return margins.get(self.scale, 0)


_BEST = ("GPT-4", "ZhipuAI")
_OTHERS = ("GPT-3.5-Turbo", "Qwen-Turbo", "Llama3-8B")


def _likeness(axis: str, claim: Claim) -> Effect:
    return Effect(
        f"Likeness to people, {axis}",
        "correlation of first-term maps",
        "correlation",
        partial(naming_effects.human_likeness, axis=axis),
        against="people",
        claim=claim,
        sentences=Sentences(
            f"Its use of {axis} terms across the grid resembles people's (r = {{size}}).",
            f"Its use of {axis} terms across the grid is the opposite of people's (r = −{{size}}).",
            "",
        ),
    )


EFFECTS = {
    "validity": Effect("Valid share", "share of descriptions", "share", change=changes.in_validity),
    "correct": Effect("Correct share", "share of descriptions", "share", change=changes.in_correct),
    "vertical_preference": Effect(
        "Vertical preference",
        "vertical minus horizontal share",
        "share",
        naming_effects.vertical_preference,
        change=naming_effects.change_in_vertical_preference,
        in_people=HAYWARD_TARR,
        claim=Claim(
            "present, except in Qwen-Turbo", (*_BEST, "GPT-3.5-Turbo", "Llama3-8B"), ("Qwen-Turbo",)
        ),
        sentences=Sentences(
            "It names vertical terms first more often than horizontal ones, by {points} points.",
            "It names horizontal terms first more often than vertical ones, by {points} points.",
            "It prefers neither vertical nor horizontal terms.",
        ),
    ),
    "mean_rating": Effect("Mean rating", "rating", "rating", change=changes.in_rating),
    "congruence": Effect(
        "Congruence",
        "rating where true minus where false",
        "rating",
        rating_effects.congruence,
        change=changes.in_linear(rating_effects.congruence),
        # Hayward & Tarr have no ratings of false statements.
        in_people=LOGAN_SADLER,
        claim=Claim("present in GPT-4 and ZhipuAI only", _BEST, _OTHERS),
        sentences=Sentences(
            "It rates true statements higher than false ones, by {size} points of the scale.",
            "It rates false statements higher than true ones, by {size} points of the scale.",
            "It rates true and false statements alike.",
        ),
    ),
    "right_deficit": Effect(
        "Right deficit",
        "congruence of left minus right",
        "rating",
        rating_effects.right_deficit,
        change=changes.in_linear(rating_effects.right_deficit),
        in_people=LOGAN_SADLER,
        claim=Claim("present in GPT-4; all models fail at right", ("GPT-4",)),
        sentences=Sentences(
            "It tells true from false less well for “right” than for “left”, by {size}.",
            "It tells true from false less well for “left” than for “right”, by {size}.",
            "It does no better with “left” than with “right”.",
        ),
    ),
    "axial_rating": Effect(
        "Axial effect in ratings",
        "rating on minus off the axis",
        "rating",
        rating_effects.axial_rating,
        change=changes.in_linear(rating_effects.axial_rating),
        in_people=HAYWARD_TARR,
        claim=Claim("absent", absent_in=PUBLISHED_MODELS),
        sentences=Sentences(
            "It rates a true statement higher on the axis than off it, by {size}.",
            "It rates a true statement lower on the axis than off it, by {size}.",
            "It rates true statements alike on and off the axis.",
        ),
    ),
    "axial_naming": Effect(
        "Axial effect in naming",
        "vertical share, steep minus shallow",
        "share",
        naming_effects.axial_naming,
        in_people=HAYWARD_TARR,
        claim=Claim("none"),
        sentences=Sentences(
            "Off the axes, it tends to name the nearer axis first, by {points} points.",
            "Off the axes, it tends to name the farther axis first, by {points} points.",
            "Off the axes, which one is nearer makes no difference to what it names first.",
        ),
    ),
    "human_likeness_horizontal": _likeness(
        "horizontal", Claim("absent, judged by Diff_norm over 0.5", absent_in=PUBLISHED_MODELS)
    ),
    "human_likeness_vertical": _likeness(
        "vertical",
        Claim("present in GPT-4 and ZhipuAI only, judged by Diff_norm under 0.5", _BEST, _OTHERS),
    ),
    "temperature_validity": Effect(
        "Temperature and validity",
        "change in valid share",
        "share",
        changes.in_validity,
        against="lowest_temperature",
        claim=Claim("absent", absent_in=PUBLISHED_MODELS),
        sentences=Sentences(
            "At {temperature}, its share of valid replies is {points} points higher.",
            "At {temperature}, its share of valid replies is {points} points lower.",
            "At {temperature}, its share of valid replies is about the same.",
        ),
    ),
    "temperature_rating": Effect(
        "Temperature and ratings",
        "change in mean rating",
        "rating",
        changes.in_rating,
        against="lowest_temperature",
        claim=Claim("absent", absent_in=PUBLISHED_MODELS),
        sentences=Sentences(
            "At {temperature}, its ratings are {size} higher.",
            "At {temperature}, its ratings are {size} lower.",
            "At {temperature}, its ratings are about the same.",
        ),
    ),
}
CLAIMS = {name: effect for name, effect in EFFECTS.items() if effect.claim}
CONTRASTS = {name: effect for name, effect in EFFECTS.items() if effect.change}
