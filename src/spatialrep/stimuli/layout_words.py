"""A layout in words: what its placeholders become. The translations are model-written."""

from string import ascii_uppercase
from typing import NamedTuple

from spatialrep.config.conditions import Condition
from spatialrep.core.grid import Cell

MARKS = ascii_uppercase  # of the other objects in a drawing; there are too few to reach O


class _Words(NamedTuple):
    """`shapes` are a reference's of one cell, a box or neither, and then the other objects'."""

    column: str
    joiners: tuple[str, str]
    turn: str
    tops: tuple[str, str, str]
    other: str
    marked: str
    shaped: str
    shapes: tuple[str, ...]


_WORDS = {
    "en": _Words(
        "column {x}, row {y}",
        (", ", " and "),
        " The {reference} is turned, so that its top points {top}.",
        ("down", "to the left", "to the right"),
        " The {name} is at {cell}.",
        " {mark} is the {name}.",
        " The {mark} is the {name}.",
        ("square", "rectangle", "angular shape", "triangle", "diamond", "cross", "hourglass"),
    ),
    "es": _Words(
        "la columna {x}, fila {y}",
        (", ", " y "),
        " Un objeto ({reference}) está girado, y su parte superior apunta {top}.",
        ("hacia abajo", "hacia la izquierda", "hacia la derecha"),
        " Otro objeto ({name}) está en {cell}.",
        " {mark} es otro objeto ({name}).",
        " La figura en forma de {mark} es otro objeto ({name}).",
        ("cuadrado", "rectángulo", "polígono", "triángulo", "rombo", "cruz", "reloj de arena"),
    ),
    "zh": _Words(
        "第{x}列第{y}行",
        ("、", "和"),
        "{reference}被旋转了，它的顶部{top}。",
        ("朝下", "朝左", "朝右"),
        "{name}位于{cell}。",
        "{mark}是{name}。",
        "{mark}是{name}。",
        ("正方形", "长方形", "多边形", "三角形", "菱形", "十字形", "沙漏形"),
    ),
}


def layout_fields(condition: Condition, reference: str) -> dict[str, str]:
    """The text of each placeholder of the layout, for a reference of this name."""
    layout, words = condition.geometry, _WORDS.get(condition.language, _WORDS["en"])

    def written(style: str, *cells: Cell) -> str:
        *first, last = (style.format(x=x, y=condition.shown_row(y)) for x, y in cells)
        comma, conjunction = words.joiners
        return conjunction.join(
            filter(None, [("; " if ", " in style else comma).join(first), last])
        )

    def others(style: str) -> str:
        return "".join(words.other.format(name=n, cell=written(style, c)) for n, c in layout.others)

    (left, bottom), (right, top) = layout.span
    is_box = len(layout.reference) == (right - left + 1) * (top - bottom + 1)
    key, marks = (words.shaped, words.shapes[3:]) if condition.picture else (words.marked, MARKS)
    tops = dict(zip(("down", "left", "right"), words.tops, strict=True))
    return {
        "reference_cells": written("[{x},{y}]", *layout.reference),
        "reference_columns": written(words.column, *layout.reference),
        "reference_shape": words.shapes[right - left != top - bottom if is_box else 2],
        "turn": words.turn.format(reference=reference, top=tops.get(layout.top)) * layout.is_turned,
        "others": others("[{x},{y}]"),
        "others_columns": others(words.column),
        "others_drawn": "".join(
            key.format(mark=mark, name=name)
            for mark, (name, _) in zip(marks, layout.others, strict=False)
        ),
    }
