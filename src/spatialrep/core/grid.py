"""The geometry of the scene: `x` counts columns from the left, `y` rows from the bottom."""

PAPER_SIZE = 7
AXES = {"horizontal": ("left", "right"), "vertical": ("above", "below")}
AXIS_OF = {direction: axis for axis, pair in AXES.items() for direction in pair}
STEPS = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
DIRECTIONS = tuple(STEPS)
SAME_AS = {"over": "above", "under": "below"}

Cell = tuple[int, int]


def centre(size: int = PAPER_SIZE) -> int:
    """The column, and row, of the reference object."""
    return (size + 1) // 2


def cells(size: int = PAPER_SIZE) -> list[Cell]:
    """Every cell that the figure object can take, in reading order."""
    middle = centre(size)
    return [
        (x, y) for y in range(size, 0, -1) for x in range(1, size + 1) if (x, y) != (middle, middle)
    ]


def is_true(direction: str, x: int, y: int, size: int = PAPER_SIZE) -> bool:
    """Whether a figure in this cell lies in that direction from the reference, at any angle."""
    step_x, step_y = STEPS[direction]
    return (x - centre(size)) * step_x + (y - centre(size)) * step_y > 0
