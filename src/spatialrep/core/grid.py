"""The words for a grid: `x` counts columns from the left, and `y` rows from the bottom."""

AXES = {"horizontal": ("left", "right"), "vertical": ("above", "below")}
AXIS_OF = {direction: axis for axis, pair in AXES.items() for direction in pair}
STEPS = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
DIRECTIONS = tuple(STEPS)
SAME_AS = {"over": "above", "under": "below"}

Cell = tuple[int, int]
