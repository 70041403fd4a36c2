"""Turn coded trials into maps: a value for each cell, measure and relation."""

from collections.abc import Iterator

import pandas as pd

from spatialrep import grid
from spatialrep.groups import Row, per_group
from spatialrep.maps import MAP_COLUMNS

TRIAL_COLUMNS = [
    "task",
    "x",
    "y",
    "relation",
    "grid_size",
    "status",
    "classes",
    "correct",
    "rating",
]


def build_maps(trials: pd.DataFrame) -> pd.DataFrame:
    return per_group(trials, _group_maps, MAP_COLUMNS)


def _group_maps(trials: pd.DataFrame) -> Iterator[Row]:
    size = int(trials["grid_size"].iloc[0])
    for measure, relation, rows, scores in _scores(trials):
        by_cell = scores.astype(float).groupby([rows["x"], rows["y"]])
        means, counts = by_cell.mean().to_dict(), by_cell.count().to_dict()
        for x, y in grid.cells(size):
            yield {
                "measure": measure,
                "relation": relation,
                "x": x,
                "y": y,
                "value": means.get((x, y), float("nan")),
                "n": counts.get((x, y), 0),
                "grid_size": size,
            }


def _scores(trials: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame, pd.Series]]:
    """For each map, its trials and what each adds to the mean of its cell."""
    generation = trials[trials["task"] == "generation"]
    if not generation.empty:
        classes = generation["classes"]
        first = classes.str.extract(f"({'|'.join(grid.AXES)})", expand=False)
        for axis in grid.AXES:
            yield "first_term", axis, generation, (generation["status"] == "ok") & (first == axis)
        for axis in grid.AXES:
            yield "any_term", axis, generation, classes.str.contains(axis)
        yield "correct", "any", generation, generation["correct"].fillna(False)
    for relation, rated in trials[trials["task"] == "rating"].groupby("relation", sort=False):
        yield "mean_rating", str(relation), rated, rated["rating"]
