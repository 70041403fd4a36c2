"""A condition's `layout`, and whether its text shows it."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Annotated

from pydantic import Field

from spatialrep.config.settings import Name, Settings
from spatialrep.core.grid import Cell
from spatialrep.core.layout import Layout, Top

MOST_OTHERS, MOST_DRAWN_OTHERS = 12, 4
# Each becomes words of the condition's language. Under the paper's layout, the last four are empty.
OF_A_LAYOUT = (
    *("reference_cells", "reference_columns", "reference_shape"),
    *("turn", "others", "others_columns", "others_drawn"),
)
WORDED_IN = ("en", "es", "zh")
_TURNED = re.compile(
    r"turned|rotat|fallen|fell\b|tipped|toppled|upside|inverted|on its \w* ?side|its (own )?top"
    r"|'s top|top of the \{reference\}|(?:points|faces|facing|pointing) (?:to|left|right|down)"
    r"|girad|caíd|tumbad|al revés|apunta|旋转|倒|顶部|顶端|朝"
)
_layout = cache(Layout)  # each trial asks for it


class LayoutKeys(Settings):
    """Where the objects stand. With `is_described`, the text is believed to say so."""

    reference: Annotated[list[Cell], Field(min_length=1, max_length=625)] | None = None
    top: Top = "up"
    others: dict[Name, Cell] = Field({}, max_length=MOST_OTHERS)
    is_described: bool = False

    def on_grid(self, size: int) -> Layout:
        """The layout on a grid of this size, or a ValueError."""
        return _layout(size, tuple(self.reference or ()), self.top, tuple(self.others.items()))


def not_shown(
    layout: Layout,
    text: str,
    used: Collection[str],
    is_drawn: bool,
    shown_row: Callable[[int], int],
) -> Iterator[str]:
    """What a prompt leaves out of its layout, given the placeholders that it uses."""
    text = text.casefold()
    sentences = re.split(r"[.。\n](?! its? )", text)
    of_reference = ". ".join(each for each in sentences if "{reference}" in each) or text
    if not layout.is_centred:
        ends = {number for x, y in layout.span for number in (x, shown_row(y))}
        # A corner's coordinates, as in [1,1], would pass for the reference's.
        own = re.sub(r"(?:corner|esquina|角)[^.,;，]{0,30}?\d+ ?, ?\d+", "", of_reference)
        is_written = ends <= {*map(int, re.findall(r"\d{1,2}", own))}
        if "centre" in used:
            yield "where the reference is, which is not at {centre}. Use {reference_cells}"
        elif not (is_drawn or is_written or {"reference_cells", "reference_columns"} & {*used}):
            yield "where the reference is. Use {reference_cells} or {drawing}"
    if layout.is_turned and not ("turn" in used or _TURNED.search(of_reference)):
        yield "that the reference is turned. Add {turn} after a sentence"
    if not ({"others", "others_columns"} & {*used} or (is_drawn and "others_drawn" in used)):
        for name, _ in layout.others:
            if not re.search(rf"(?<![a-z]){re.escape(name.casefold())}(?![a-z])", text):
                yield f"where the {name} is. Add {{others}} after a sentence"
