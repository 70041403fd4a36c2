"""A condition: everything that decides which prompts are sent."""

from spatialrep.settings import Settings

Pair = tuple[str, str]


class Condition(Settings):
    scene: str
    generation_template: str
    rating_template: str
    generation_pairs: list[Pair]
    rating_pairs: list[Pair]
    relations: list[str]
    grid_size: int
