"""The studies of people that models are compared with."""

from pydantic import field_validator

from spatialrep.config.settings import Name, Settings, UsersFile
from spatialrep.core.rating_scale import SCALE

HAYWARD_TARR, LOGAN_SADLER = "hayward_tarr_1995", "logan_sadler_1996"
# The scale on which each study's people rated.
SHIPPED = {HAYWARD_TARR: (1.0, 7.0), LOGAN_SADLER: (1.0, 9.0)}


class Baseline(Settings):
    """A study of people: its name, the file of its maps, and the scale that they rated on."""

    name: Name
    file: UsersFile
    scale: tuple[float, float] = (SCALE.lowest, SCALE.highest)

    @field_validator("scale")
    @classmethod
    def _rises(cls, scale: tuple[float, float]) -> tuple[float, float]:
        if scale[0] >= scale[1]:
            raise ValueError("give the lowest rating and then the highest, such as [1, 9]")
        return scale
