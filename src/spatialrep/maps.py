"""Read the rows of a maps table as grids."""

from collections.abc import Iterable

import numpy as np
import numpy.typing as npt
import pandas as pd

from spatialrep import grid

Map = npt.NDArray[np.float64]
Mask = npt.NDArray[np.bool_]

MAP_COLUMNS = ["measure", "relation", "x", "y", "value", "n", "grid_size"]


def mask(cells: Iterable[grid.Cell], size: int) -> Mask:
    chosen = np.zeros((size, size), dtype=bool)
    for x, y in cells:
        chosen[y - 1, x - 1] = True
    return chosen


def true_mask(direction: str, size: int) -> Mask:
    return mask(grid.true_cells(direction, size), size)


def mean_of_present(values: Map) -> float:
    """The mean of the values that are not missing, or NaN if there is none."""
    present = values[~np.isnan(values)]
    return float(present.mean()) if present.size else np.nan


class GroupMaps:
    """The maps of one group, or of one baseline, as arrays indexed `[y - 1, x - 1]`."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.size = int(rows["grid_size"].iloc[0]) if "grid_size" in rows else grid.PAPER_SIZE
        self._values: dict[tuple[str, str], Map] = {}
        self._counts: dict[tuple[str, str], Map] = {}
        counts = rows["n"].tolist() if "n" in rows else [np.nan] * len(rows)
        columns = (rows[name].tolist() for name in ("measure", "relation", "x", "y", "value"))
        for measure, relation, x, y, value, count in zip(*columns, counts, strict=True):
            key = measure, relation
            if key not in self._values:
                self._values[key], self._counts[key] = self._blank(), self._blank()
            self._values[key][y - 1, x - 1] = value
            self._counts[key][y - 1, x - 1] = count

    def _blank(self) -> Map:
        return np.full((self.size, self.size), np.nan)

    def array(self, measure: str, relation: str) -> Map:
        """NaN in missing cells and at the reference; everywhere if there is no such map."""
        return self._values.get((measure, relation), self._blank())

    def counts(self, measure: str, relation: str) -> Map:
        """The number of trials behind each cell."""
        return self._counts.get((measure, relation), self._blank())

    def has(self, measure: str, relation: str) -> bool:
        return not np.isnan(self.array(measure, relation)).all()

    def relations(self, measure: str) -> list[str]:
        return [relation for known, relation in self._values if known == measure]

    def axis_ratings(self, axis: str) -> Map:
        """In each half of the grid the relation that is true there, as in the human map."""
        return join_halves(axis, {d: self.array("mean_rating", d) for d in grid.AXES[axis]})

    def mean_of_opposites(self, axis: str) -> Map:
        """The paper's Figure 6b: both relations of an axis averaged in every cell."""
        first, second = (self.array("mean_rating", direction) for direction in grid.AXES[axis])
        return (first + second) / 2


def join_halves(axis: str, by_direction: dict[str, Map]) -> Map:
    """One map from two of opposite directions, each where it is true; NaN between them."""
    maps = [by_direction[direction] for direction in grid.AXES[axis]]
    halves = [true_mask(direction, len(maps[0])) for direction in grid.AXES[axis]]
    return np.select(halves, maps, default=np.nan)


def by_baseline(baselines: pd.DataFrame) -> dict[str, GroupMaps]:
    return {str(name): GroupMaps(rows) for name, rows in baselines.groupby("baseline", sort=False)}
