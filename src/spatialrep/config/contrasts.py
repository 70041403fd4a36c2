"""A contrast that a user defines between conditions."""

from typing import Self

from pydantic import model_validator

from spatialrep.config.models import ConditionNames
from spatialrep.config.settings import Name, Settings


class Contrast(Settings):
    """The mean of the conditions in `plus`, minus the mean of those in `minus`."""

    name: Name
    plus: ConditionNames
    minus: ConditionNames

    @property
    def conditions(self) -> list[str]:
        """Those of both sides."""
        return [*self.plus, *self.minus]

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        for name in set(self.plus) & set(self.minus):
            raise ValueError(f"`{name}` is in both `plus` and `minus`; remove one")
        return self
