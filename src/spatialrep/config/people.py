"""The studies of people that models are compared with."""

from typing import Self

from pydantic import field_validator, model_validator

from spatialrep.config.settings import Name, Settings, UsersFile

HAYWARD_TARR, LOGAN_SADLER = "hayward_tarr_1995", "logan_sadler_1996"
# The scale on which each study's people rated.
SHIPPED = {HAYWARD_TARR: (1.0, 7.0), LOGAN_SADLER: (1.0, 9.0)}
_CITED_AS = {HAYWARD_TARR: "Hayward & Tarr", LOGAN_SADLER: "Logan & Sadler"}


def study_name(baseline: str) -> str:
    """A study of people as a reader knows it."""
    return _CITED_AS.get(baseline, baseline)


class Baseline(Settings):
    """A study of people, given as a `file` of maps or as its participants' `trials`.

    Without a `scale`, maps are on the paper's, and trials on that of their condition.
    """

    name: Name
    file: UsersFile | None = None
    trials: UsersFile | None = None
    scale: tuple[float, float] | None = None
    primary: bool = False

    @field_validator("scale")
    @classmethod
    def _has_two_ends(cls, scale: tuple[float, float] | None) -> tuple[float, float] | None:
        if scale and scale[0] == scale[1]:
            raise ValueError("give the least appropriate rating and then the most, such as [1, 9]")
        return scale

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.file is None) == (self.trials is None):
            raise ValueError("give either `file`, with maps, or `trials`, with people's replies")
        if self.trials and any(end not in range(101) for end in self.scale or ()):
            raise ValueError("the `scale` of `trials` runs between whole numbers from 0 to 100")
        return self
