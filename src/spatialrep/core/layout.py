"""The geometry of a scene: where the objects stand, and so where each relation is true."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

from spatialrep.core.grid import DIRECTIONS, STEPS, Cell

Top = Literal["up", "down", "left", "right"]
# Where a reference's own above, below, left and right lie for the viewer.
_FRAMES = {
    "up": DIRECTIONS,
    "down": ("below", "above", "right", "left"),
    "left": ("left", "right", "below", "above"),
    "right": ("right", "left", "above", "below"),
}


@dataclass(frozen=True)
class Layout:
    """A square grid with a reference object, by default in its centre, and any other objects.

    `top` is where the reference's own top points. A ValueError says why a layout cannot be.
    """

    size: int = 7
    reference: tuple[Cell, ...] = ()
    top: Top = "up"
    others: tuple[tuple[str, Cell], ...] = ()

    def __post_init__(self) -> None:
        if not self.reference and self.size % 2 == 0:
            raise ValueError(
                "a grid of an even size has no centre for the reference. Choose an odd number, or "
                "give the `reference` in a `layout`"
            )
        cells = tuple(sorted(self.reference)) or ((self.centre, self.centre),)
        object.__setattr__(self, "reference", cells)
        taken = [*cells, *(cell for _, cell in self.others)]
        for index, (x, y) in enumerate(taken):
            if not (1 <= x <= self.size and 1 <= y <= self.size):
                raise ValueError(f"[{x}, {y}] is off the grid: x and y are 1 to {self.size}")
            if (x, y) in taken[:index]:
                raise ValueError(f"[{x}, {y}] is taken twice; objects may not overlap")
        if not self.cells:
            raise ValueError("no cell is left for the figure")

    @property
    def centre(self) -> int:
        """The middle column, and row."""
        return (self.size + 1) // 2

    @property
    def is_centred(self) -> bool:
        """Whether the reference is just the middle cell."""
        return self.size % 2 == 1 and self.reference == ((self.centre, self.centre),)

    @property
    def is_extended(self) -> bool:
        """Whether the reference has several cells."""
        return len(self.reference) > 1

    @property
    def is_turned(self) -> bool:
        """Whether the reference's own directions differ from the viewer's."""
        return self.top != "up"

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell that the figure object can take, in reading order."""
        taken = {*self.reference, *(cell for _, cell in self.others)}
        every = ((x, y) for y in range(self.size, 0, -1) for x in range(1, self.size + 1))
        return [cell for cell in every if cell not in taken]

    @cached_property
    def span(self) -> tuple[Cell, Cell]:
        """The bottom left and top right corners of the smallest box around the reference."""
        xs, ys = zip(*self.reference, strict=True)
        return (min(xs), min(ys)), (max(xs), max(ys))

    @property
    def example(self) -> Cell:
        """A cell to show prompts for: the free one nearest the top row's, right of the centre."""
        return min(self.cells, key=lambda c: abs(c[0] - self.centre - 1) + self.size - c[1])

    def displacement(self, x: int, y: int) -> Cell:
        """How far a cell lies to the right of the reference's span, and how far above it."""
        (left, bottom), (right, top) = self.span
        return x - min(max(x, left), right), y - min(max(y, bottom), top)

    def offset(self, direction: str, x: int, y: int) -> tuple[int, int]:
        """How far a cell lies along a direction (signed), and how far off its axis."""
        (dx, dy), (step_x, step_y) = self.displacement(x, y), STEPS[direction]
        return dx * step_x + dy * step_y, abs(dx * step_y - dy * step_x)

    def as_viewed(self, direction: str) -> str:
        """The viewer's direction for one of the reference's own."""
        return _FRAMES[self.top][DIRECTIONS.index(direction)]

    def is_true(self, directions: Sequence[str], x: int, y: int) -> bool:
        """Whether a cell lies in all of these directions, for the viewer or for the reference."""
        frames = directions, map(self.as_viewed, directions)
        return any(all(self.offset(each, x, y)[0] > 0 for each in frame) for frame in frames)

    def mirror_images(self, across: Literal["vertical", "diagonal"]) -> dict[Cell, Cell]:
        """Each free cell's free image across an axis of the reference, if it has that symmetry."""
        (left, bottom), (right, _) = self.span

        def image(x: int, y: int) -> Cell:
            if across == "vertical":
                return left + right - x, y
            return left + y - bottom, bottom + x - left

        if {image(*cell) for cell in self.reference} != {*self.reference}:
            return {}
        free = {*self.cells}
        return {cell: image(*cell) for cell in self.cells if image(*cell) in free}

    def is_like(self, other: "Layout") -> bool:
        """Whether two layouts differ at most in what their other objects are called."""
        own, theirs = ((each.size, each.reference, each.top, each.cells) for each in (self, other))
        return own == theirs

    @cached_property
    def text(self) -> str | None:
        """As a table holds it beside the grid's size: the configuration's keys, in JSON."""
        keys = {
            "reference": not self.is_centred and self.reference,
            "top": self.is_turned and self.top,
            "others": dict(self.others),
        }
        given = {key: value for key, value in keys.items() if value}
        return json.dumps(given, ensure_ascii=False) if given else None

    def __str__(self) -> str:
        parts = [f"the reference at {', '.join(f'[{x},{y}]' for x, y in self.reference)}"]
        parts[0] += f" (its top pointing {self.top})" * self.is_turned
        parts += [f"“{name}” at [{x},{y}]" for name, (x, y) in self.others]
        return f"a {self.size}×{self.size} grid with {' and '.join(parts)}"


PAPER_LAYOUT = Layout()


@lru_cache(maxsize=256)
def read_layout(size: int, text: str = "") -> Layout:
    """The layout that has this size and `text`, or a ValueError."""
    try:
        keys = json.loads(text or "{}")
        reference = tuple((x, y) for x, y in keys.pop("reference", ()))
        others = tuple((name, (x, y)) for name, (x, y) in keys.pop("others", {}).items())
        top, numbers = keys.pop("top", "up"), chain(*reference, *dict(others).values())
        is_sound = not keys and top in _FRAMES and all(type(each) is int for each in numbers)
    except (ValueError, TypeError, AttributeError, RecursionError):
        is_sound = False
    if not is_sound:
        raise ValueError('a layout is written like {"reference": [[2, 3]], "top": "left"}')
    return Layout(size, reference, top, others)
