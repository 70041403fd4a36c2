"""The geometry of the scene: `x` counts columns from the left, `y` rows from the bottom."""

PAPER_SIZE = 7
AXES = {"horizontal": ("left", "right"), "vertical": ("above", "below")}
STEPS = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
DIRECTIONS = tuple(STEPS)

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


def offsets(direction: str, x: int, y: int, size: int = PAPER_SIZE) -> tuple[int, int]:
    """How far a cell lies along a direction (signed), and how far off that direction's axis."""
    step_x, step_y = STEPS[direction]
    dx, dy = x - centre(size), y - centre(size)
    return dx * step_x + dy * step_y, abs(dx * step_y - dy * step_x)


def is_true(direction: str, x: int, y: int, size: int = PAPER_SIZE) -> bool:
    return offsets(direction, x, y, size)[0] > 0


def true_cells(direction: str, size: int = PAPER_SIZE) -> list[Cell]:
    """The sub-grid in which a direction holds: 21 cells on the paper's grid."""
    return [cell for cell in cells(size) if is_true(direction, *cell, size)]
