"""The scale on which statements are rated."""

from typing import Any, NamedTuple


class RatingScale(NamedTuple):
    """Whole numbers from `lowest`, the least appropriate, to `highest`, the most."""

    lowest: int
    highest: int

    def __str__(self) -> str:
        return f"{self.lowest} to {self.highest}"

    @property
    def span(self) -> int:
        """The number of steps from one end to the other."""
        return self.highest - self.lowest

    @property
    def points(self) -> range:
        """Every whole rating."""
        return range(self.lowest, self.highest + 1)


# The paper's scale. Every map is on it.
SCALE = RatingScale(1, 7)


def rescale(rating: Any, lowest: Any, highest: Any) -> Any:
    """A rating on another scale, or a column of them, moved linearly onto `SCALE`."""
    return SCALE.lowest + SCALE.span * (rating - lowest) / (highest - lowest)
