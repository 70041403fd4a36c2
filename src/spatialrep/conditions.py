"""A condition: everything that decides which prompts are sent."""

import re

from spatialrep.settings import Settings

NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
NAME_ADVICE = "use up to 40 small letters, digits, `_` and `-`"

Pair = tuple[str, str]


class Condition(Settings):
    scene: str
    generation_template: str
    rating_template: str
    generation_pairs: list[Pair]
    rating_pairs: list[Pair]
    relations: list[str]
    grid_size: int
