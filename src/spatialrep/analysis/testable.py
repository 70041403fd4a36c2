"""The table that the tests read: a row for each item, map and cell.

`value` is the mean of the item's replies. `singles` lists what each reply adds to the map, and `n`
and `total` are their number and sum. Those three leave out replies that an earlier item shares.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from spatialrep.analysis.doubts import without_doubted
from spatialrep.analysis.items import ITEM, MEASURES
from spatialrep.analysis.measures import is_counted, scores_by_map, truth_scores
from spatialrep.core.groups import GROUP, each_group, in_model_order
from spatialrep.core.maps import MAP_COLUMNS

_COLUMNS = [*GROUP, *ITEM, *MAP_COLUMNS, "total", "singles"]
_TYPES = {"paraphrase": float, "reference": "str", "figure": "str"}


def testable_maps(trials: pd.DataFrame, maps: pd.DataFrame, coding: pd.DataFrame) -> pd.DataFrame:
    """The maps of the trials and the published ones, emptied where most codes are doubtful."""
    published = _with_singles(maps[maps["source"] == "published"])
    own = [
        _rows_of_task(of_task, MEASURES[str(task)]).assign(**key)
        for key, group in each_group(trials.reset_index(drop=True))
        for task, of_task in group.groupby("task")
    ]
    tables = [each.reindex(columns=_COLUMNS).astype(_TYPES) for each in (published, *own)]
    joined = in_model_order(tables, list(maps["model"].unique())).reset_index(drop=True)
    return without_doubted(joined, coding)


def _rows_of_task(trials: pd.DataFrame, measures: Sequence[str]) -> pd.DataFrame:
    # In this order, a cell's neighbouring trials are of different pairs wherever they can be.
    trials = trials.assign(is_counted=is_counted(trials)).sort_values("repeat", kind="stable")
    items = _items_of(trials)
    trials = trials.assign(item=items.groupby(ITEM, dropna=False).ngroup())
    trials = trials[trials["item"].isin(trials["item"][trials["is_counted"]])]
    size = int(trials["grid_size"].iloc[0])
    indexed = trials.assign(is_missing=trials["status"] == "truncated").set_index(
        ["item", "x", "y", "is_counted", "is_missing"]
    )
    parts = [
        _cells(scores.astype(float), size).assign(measure=measure, relation=relation)
        for measure, relation, scores in chain(scores_by_map(indexed), truth_scores(indexed))
        if measure in measures
    ]
    named = items.loc[trials.index].assign(item=trials["item"]).drop_duplicates("item")
    return pd.concat(parts).merge(named, on="item").assign(grid_size=size)


def _items_of(trials: pd.DataFrame) -> pd.DataFrame:
    """Each trial's item. Items that lack most of the cells are no samples of the whole grid."""
    counted = trials[trials["is_counted"]]
    names = ["paraphrase"] if counted["paraphrase"].nunique() > 1 else ["reference", "figure"]
    items, cells, both = (
        len(counted.drop_duplicates(columns)) for columns in (names, ["x", "y"], [*names, "x", "y"])
    )
    return trials[names if 2 * both >= items * cells else []].reindex(columns=ITEM)


def _cells(scores: pd.Series, size: int) -> pd.DataFrame:
    item, x, y, counts_here, is_missing = (
        scores.index.get_level_values(level).to_numpy() for level in range(5)
    )
    distinct, cell = np.unique((item * size + y - 1) * size + x - 1, return_inverse=True)
    values = scores.mask(is_missing).to_numpy()
    is_own = ~np.isnan(values) & counts_here
    singles = values[is_own][np.argsort(cell[is_own], kind="stable")]
    counts = np.bincount(cell[is_own], minlength=len(distinct))
    return pd.DataFrame(
        {
            "item": distinct // size**2,
            "x": distinct % size + 1,
            "y": distinct // size % size + 1,
            "value": pd.Series(values).groupby(cell).mean(),
            "n": counts,
            "total": np.bincount(cell[is_own], values[is_own], len(distinct)),
            "singles": pd.Series(np.split(singles, counts.cumsum()[:-1]), dtype=object),
        }
    )


def _with_singles(published: pd.DataFrame) -> pd.DataFrame:
    """A share gives away its trials. A mean rating does not, and stands for each of them."""
    rows = published[published["measure"].isin(["first_term", "mean_rating"])]
    singles = []
    for measure, axis, x, y, value, n in rows[MAP_COLUMNS[:-1]].itertuples(index=False):
        # The same order for both axes of a cell, which fill it from opposite ends.
        order = np.random.default_rng([x, y]).permutation(n)
        shares = np.clip(value * n - (order if axis == "vertical" else n - 1 - order), 0, 1)
        singles.append(np.nan_to_num(shares if measure == "first_term" else np.full(n, value)))
    total = rows["value"] * rows["n"]
    return rows.assign(total=total, singles=pd.Series(singles, rows.index, dtype=object))
