"""The studies of people that models are compared with."""

from pydantic import field_validator

from spatialrep.config.settings import Name, Settings, UsersFile
from spatialrep.core.rating_scale import SCALE

HAYWARD_TARR, LOGAN_SADLER = "hayward_tarr_1995", "logan_sadler_1996"
SHIPPED = [
    {"name": name, "file": f"resources/human_baseline/{name}.csv", "scale": [1, highest]}
    for name, highest in ((HAYWARD_TARR, 7), (LOGAN_SADLER, 9))
]


class Baseline(Settings):
    name: Name
    file: UsersFile
    scale: tuple[float, float] = (SCALE.lowest, SCALE.highest)

    @field_validator("scale")
    @classmethod
    def _rises(cls, scale: tuple[float, float]) -> tuple[float, float]:
        if scale[0] >= scale[1]:
            raise ValueError("give the lowest rating and then the highest, such as [1, 9]")
        return scale
