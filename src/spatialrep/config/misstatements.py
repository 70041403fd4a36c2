"""Notice where a condition's text seems to say something other than what it will be scored by."""

import re
from collections.abc import Iterator

from spatialrep.config.conditions import Condition
from spatialrep.core import grid

_FIRST_CELL = r"[\[(] ?1 ?[,，] ?1 ?[\])]"
_CORNERS = {
    "top_left": r"(?:top|upper)[- ]left|左上|superior izquierda",
    "bottom_left": r"(?:bottom|lower)[- ]left|左下|inferior izquierda",
}
_COUNTING = {
    "top_left": r"from (?:1 at )?the top\b(?![- ]right)|top to bottom",
    "bottom_left": r"from (?:1 at )?the bottom\b(?![- ]right)|bottom to top",
}
_SCALE = re.compile(r"(?:scale (?:of|from)|escala del?|用) ?(\d+) ?(?:to|-|–|al?|到) ?(\d+)", re.I)
# After the reference's name, and before the figure's.
_PLACED = re.compile(
    r"\{reference\}[^{.。\n\d]{0,30}?(?:[\[(]|column|row|\bx ?=) ?(\d+)[^{.。\n\d]{1,12}(\d+)", re.I
)


def misstatements(condition: Condition) -> list[str]:
    """What to warn of. These are guesses from the words, so none of them stops a study."""
    found = (each for wording in condition.wordings for each in _in_wording(wording))
    return list(dict.fromkeys(found))


def _in_wording(condition: Condition) -> Iterator[str]:
    centre = grid.centre(condition.grid_size)
    text = "\n".join(condition.texts.values()).replace("{centre}", str(centre))
    for first, second in _PLACED.findall(text):
        if {int(first), int(second)} != {centre}:
            yield (
                f"its text puts the reference at {first},{second}, but replies are scored against "
                f"the centre, {centre},{centre}. Write {{centre}} for both numbers."
            )
    stated = [origin for origin in _CORNERS if "{y}" in text and _states(origin, text)]
    if stated and condition.origin not in stated:
        yield (
            f"its text seems to count from the {stated[0].replace('_', ' ')}, but {{y}} does not, "
            f"so above and below would be swapped. Set `origin: {stated[0]}`."
        )
    scales = [(int(low), int(high)) for low, high in _SCALE.findall(text)]
    if "rating" in condition.templates and scales and condition.rating_scale not in scales:
        yield (
            f"its text asks for ratings from {scales[0][0]} to {scales[0][1]}, but they are read "
            f"on {condition.scale}. Set `rating_scale: {list(scales[0])}`."
        )


def _states(origin: str, text: str) -> bool:
    corner, near = _CORNERS[origin], r"[^\d.。,，;]{0,25}"
    pattern = (
        rf"(?:{corner}){near}{_FIRST_CELL}|{_FIRST_CELL}{near}(?:{corner})|{_COUNTING[origin]}"
    )
    return bool(re.search(pattern, text, re.IGNORECASE))
