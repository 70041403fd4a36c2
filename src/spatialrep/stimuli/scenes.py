"""The scene without coordinates: in characters, or as an image. The top row is drawn first."""

import base64
import hashlib
import io
from functools import cache
from typing import TYPE_CHECKING

from spatialrep.core.layout import Layout

if TYPE_CHECKING:  # a query job without images should not wait for numpy and PIL
    from PIL import Image

CELL_PIXELS = 64
_LINE_GREY = 170
_DATA_URL = "data:image/png;base64,"


def in_characters(x: int, y: int, layout: Layout) -> str:
    """The grid as lines of text, with O for the figure, X for the reference and dots elsewhere."""
    marks, size = {(x, y): "O", **dict.fromkeys(layout.reference, "X")}, layout.size
    return "\n".join(
        " ".join(marks.get((column, row), ".") for column in range(1, size + 1))
        for row in range(size, 0, -1)
    )


@cache
def as_image(x: int, y: int, layout: Layout) -> str:
    """A data URL: the figure is a circle, the reference a square.

    Pixels are set by arithmetic, because a drawing library's next version could move some.
    """
    import numpy as np
    from PIL import Image

    down, across = np.abs(np.indices((CELL_PIXELS, CELL_PIXELS)) - (CELL_PIXELS - 1) / 2)
    from_centre = np.maximum(down, across) / CELL_PIXELS
    empty = np.where(from_centre > 0.49, _LINE_GREY, 255)
    tiles = {
        ".": empty,
        "O": np.where(np.hypot(down, across) < 0.33 * CELL_PIXELS, 0, empty),
        "X": np.where(from_centre < 0.3, 0, empty),
    }
    rows = in_characters(x, y, layout).splitlines()
    pixels = np.block([[tiles[mark] for mark in row.split()] for row in rows]).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(file, "png")
    return _DATA_URL + base64.b64encode(file.getvalue()).decode()


def open_image(url: str) -> "Image.Image":
    """The picture in a data URL that `as_image` made."""
    from PIL import Image

    return Image.open(io.BytesIO(base64.b64decode(url.removeprefix(_DATA_URL))))


@cache
def pixel_digest(url: str) -> str:
    """A hash of an image's pixels, which unlike its PNG bytes is the same on every machine."""
    return hashlib.sha256(open_image(url).tobytes()).hexdigest()
