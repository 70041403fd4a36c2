"""The scene without coordinates: in characters, or as an image. The top row is drawn first."""

from functools import cache

from spatialrep.core.layout import Layout
from spatialrep.stimuli.images import as_url
from spatialrep.stimuli.layout_words import MARKS

CELL_PIXELS = 64
_LINE_GREY = 170
_QUARTER_TURNS = {"up": 0, "left": 1, "down": 2, "right": 3}


def in_characters(x: int, y: int, layout: Layout) -> str:
    """The grid as lines of text: O is the figure, X the reference, and A, B, ... other objects."""
    marks = {cell: mark for mark, (_, cell) in zip(MARKS, layout.others, strict=False)}
    marks |= {(x, y): "O", **dict.fromkeys(layout.reference, "X")}
    return "\n".join(
        " ".join(marks.get((column, row), ".") for column in range(1, layout.size + 1))
        for row in range(layout.size, 0, -1)
    )


@cache
def as_image(x: int, y: int, layout: Layout) -> str:
    """A data URL: the figure is a circle, and the reference a block, with an arrow if it is turned.

    Pixels are set by arithmetic, because a drawing library's next version could move some.
    """
    import numpy as np  # here, because a query job without images should not wait for it
    from PIL import Image

    # From a cell's middle, in cells.
    sunk, sideways = (np.indices((CELL_PIXELS, CELL_PIXELS)) - (CELL_PIXELS - 1) / 2) / CELL_PIXELS
    down, across = np.abs(sunk), np.abs(sideways)
    box = np.maximum(down, across)
    shapes = {
        ".": box < 0,
        "O": np.hypot(down, across) < 0.33,
        "X": box < 0.3,
        "A": (down < 0.3) & (across < 0.58 * (sunk + 0.3)),
        "B": down + across < 0.38,
        "C": (box < 0.34) & (np.minimum(down, across) < 0.1),
        "D": (down < 0.32) & (across < down + 0.02),
    }
    marks = [row.split() for row in in_characters(x, y, layout).splitlines()]
    is_black = np.block([[shapes[mark] for mark in row] for row in marks])

    def middle(column: float, row: float) -> tuple[slice, slice]:
        top, left = round((layout.size - row) * CELL_PIXELS), round((column - 1) * CELL_PIXELS)
        return slice(top, top + CELL_PIXELS), slice(left, left + CELL_PIXELS)

    # Neighbouring cells of the reference are joined into one shape.
    for column, row in layout.reference:
        for right, up in (1, 0), (0, 1), (1, 1):
            corners = {(column + right, row), (column, row + up), (column + right, row + up)}
            if corners <= {*layout.reference}:
                is_black[middle(column + right / 2, row + up / 2)] |= shapes["X"]
    if layout.is_turned:
        arrow = (down < 0.22) & ((across < 0.05) | ((sunk < 0) & (across < 0.85 * (sunk + 0.22))))
        cell = layout.reference[len(layout.reference) // 2]
        is_black[middle(*cell)] &= ~np.rot90(arrow, _QUARTER_TURNS[layout.top])
    lines = np.tile(np.where(box > 0.49, _LINE_GREY, 255), (layout.size, layout.size))
    return as_url(Image.fromarray(np.where(is_black, 0, lines).astype(np.uint8)).convert("RGB"))
