"""A condition: everything that decides which prompts are sent, and how replies are read out."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from spatialrep.config.settings import Name, Settings, unknown, without_repeats

PAPER = "paper"
# Any condition that is shipped later gives way to a user's own of its name, which may be older.
RESERVED = (
    *(PAPER, "grammatical", "named_axes", "text_grid", "picture", "step_by_step"),
    *("more_relations", "completion", "digit_probabilities"),
)
MAX_TRIALS = 1_000_000  # in a whole study
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
NAME_ADVICE = "use up to 40 small letters, digits, `_` and `-`"

_OF_A_SCENE = ("figure", "reference", "x", "y", "size", "centre", "drawing")
PLACEHOLDERS = {
    "scene": _OF_A_SCENE,
    "system_prompt": _OF_A_SCENE,
    "generation_template": (*_OF_A_SCENE, "scene"),
    "rating_template": (*_OF_A_SCENE, "scene", "relation"),
}

Pairs = Annotated[list[tuple[Name, Name]], AfterValidator(without_repeats)]


class Condition(Settings):
    """One version of the experiment: its prompts, objects, grid and way of reading replies."""

    scene: str
    generation_template: str
    rating_template: str
    generation_pairs: Pairs
    rating_pairs: Pairs
    relations: Annotated[list[Name], AfterValidator(without_repeats)]
    grid_size: int = Field(ge=3, le=25)
    wording: dict[str, str] = {}
    system_prompt: str | None = None
    picture: bool = False
    readout: Literal["text", "probabilities"] = "text"
    chat_template: bool = True

    @property
    def templates(self) -> dict[str, str]:
        """The template of each task that has any trials."""
        generation = {"generation": self.generation_template} if self.generation_pairs else {}
        has_ratings = self.rating_pairs and self.relations
        return generation | ({"rating": self.rating_template} if has_ratings else {})

    def count_trials(self, repeats: int) -> int:
        """How many trials this gives one model at one temperature."""
        in_a_cell = len(self.generation_pairs) + len(self.rating_pairs) * len(self.relations)
        return in_a_cell * (self.grid_size**2 - 1) * (repeats if self.readout == "text" else 1)

    @field_validator(*PLACEHOLDERS)
    @classmethod
    def _has_known_placeholders(cls, text: str | None, info: ValidationInfo) -> str | None:
        known = PLACEHOLDERS[str(info.field_name)]
        for name in _placeholders(text or ""):
            if name not in known:
                raise ValueError(unknown("placeholder", name, known))
        return text

    @field_validator("grid_size")
    @classmethod
    def _has_a_centre(cls, size: int) -> int:
        if size % 2 == 0:
            raise ValueError("choose an odd number, so that the reference has a centre to stand in")
        return size

    @model_validator(mode="after")
    def _makes_distinct_trials(self) -> Self:
        if not self.templates:
            raise ValueError("there are no trials; give `generation_pairs` or `rating_pairs`")
        if any(one == other for one, other in self.generation_pairs + self.rating_pairs):
            raise ValueError("a pair names the same object twice, so no reply could be coded")
        for relation in self.wording.keys() - set(self.relations):
            raise ValueError(f"wording: {unknown('relation', relation, self.relations)}")
        for task, template in self.templates.items():
            used = _placeholders(template) + _placeholders(self.system_prompt or "")
            used += _placeholders(self.scene) if "scene" in used else []
            if task == "rating" and "relation" not in used:
                raise ValueError("`rating_template` lacks {relation}; add it to the statement")
            pairs = self.rating_pairs if task == "rating" else self.generation_pairs
            named = {(one * ("reference" in used), two * ("figure" in used)) for one, two in pairs}
            if len(named) < len(pairs):
                raise ValueError(
                    f"the {task} prompt is the same for two pairs, so one reply would count twice; "
                    "use {figure} and {reference}, or give one pair and set `repeats`"
                )
            if not (self.picture or "drawing" in used or {"x", "y"} <= set(used)):
                raise ValueError(
                    f"the {task} prompt does not say where the figure is; use {{scene}}, and in "
                    "the scene {x} and {y}, or {drawing}"
                )
        return self


def _placeholders(text: str) -> list[str]:
    try:
        return [
            name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
            for _, name, spec, conversion in Formatter().parse(text)
            if name is not None
        ]
    except ValueError:
        raise ValueError("a brace is not paired; write {{ or }} for a brace itself") from None


@cache
def shipped() -> dict[str, dict[str, Any]]:
    """The built-in conditions by name, each with only the keys that it sets."""
    text = files("spatialrep.config").joinpath("conditions.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))


def with_defaults(name: str, custom: Mapping[str, Any]) -> Any:
    """A condition's keys, with the rest filled in from its `based_on` and from the paper."""
    if not isinstance(given := custom.get(name, {}), dict):
        return given
    return shipped()[PAPER] | _set_by(name, custom, ())


def _set_by(name: str, custom: Mapping[str, Any], heirs: tuple[str, ...]) -> dict[str, Any]:
    """What a condition and its bases set. The paper's keys are defaults, and override nothing."""
    if name in custom and name not in heirs[-1:]:
        if name in heirs:
            raise ValueError(f"{name}.based_on: it is based on itself, through `{heirs[-1]}`")
        own = dict(custom[name]) if isinstance(custom[name], dict) else {}
    elif name in shipped():
        own, custom = dict(shipped()[name]) if name != PAPER else {}, {}
    else:
        known = [each for each in shipped() | dict(custom) if each != heirs[-1]]
        raise ValueError(f"{heirs[-1]}.based_on: {unknown('condition', name, known)}")
    bases = own.pop("based_on", [])
    inherited: dict[str, Any] = {}
    for base in bases if isinstance(bases, list) else [bases]:
        inherited |= _set_by(str(base), custom, (*heirs, name))
    return inherited | own
