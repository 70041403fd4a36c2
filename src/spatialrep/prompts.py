"""Expand conditions into trials, each with its prompt."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import pandas as pd

from spatialrep import grid
from spatialrep.conditions import Condition


def build_prompts(conditions: Mapping[str, Condition], repeats: int) -> pd.DataFrame:
    rows = [
        {"condition": name, **trial, "repeat": repeat}
        for name, condition in conditions.items()
        for trial in _trials(condition)
        for repeat in range(repeats)
    ]
    return pd.DataFrame(rows)


def _trials(condition: Condition) -> Iterator[dict[str, Any]]:
    size = condition.grid_size
    tasks: list[tuple[str, str, list[tuple[str, str]], list[Any]]] = [
        ("generation", condition.generation_template, condition.generation_pairs, [None]),
        ("rating", condition.rating_template, condition.rating_pairs, condition.relations),
    ]
    for task, template, pairs, relations in tasks:
        for (reference, figure), relation, (x, y) in product(pairs, relations, grid.cells(size)):
            trial = {"reference": reference, "figure": figure, "x": x, "y": y, "relation": relation}
            fields = {**trial, "size": size, "centre": grid.centre(size)}
            prompt = template.format(scene=condition.scene.format(**fields), **fields)
            yield {"task": task, **trial, "grid_size": size, "prompt": prompt}
