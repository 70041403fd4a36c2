"""The scale on which statements are rated."""

from typing import Any, NamedTuple


class RatingScale(NamedTuple):
    """Whole numbers from `lowest`, the least appropriate, to `highest`, the most.

    On a reversed scale, `lowest` is the larger number.
    """

    lowest: int
    highest: int

    def __str__(self) -> str:
        return f"{self.lowest} to {self.highest}"

    @property
    def bounds(self) -> tuple[int, int]:
        """The smaller end and the larger, whichever way the scale runs."""
        return min(self), max(self)

    @property
    def span(self) -> int:
        """The number of steps from one end to the other."""
        return abs(self.highest - self.lowest)

    @property
    def points(self) -> range:
        """Every whole rating, in ascending order."""
        return range(min(self), max(self) + 1)


# The paper's scale. Every map is on it.
SCALE = RatingScale(1, 7)


def rescale(rating: Any, lowest: Any, highest: Any) -> Any:
    """A rating on another scale, or a column of them, moved linearly onto `SCALE`."""
    return SCALE.lowest + SCALE.span * (rating - lowest) / (highest - lowest)
