"""What a lab needs to know of each participant, and whose replies count."""

from typing import Any

import numpy as np
import pandas as pd

from spatialrep.analysis.estimates import FEWEST_CELLS
from spatialrep.core import grid
from spatialrep.core.errors import InputError
from spatialrep.core.rating_scale import rescale

_WHO = ["model", "participant"]
_STIMULUS = ["model", "condition", "task", "relation", "x", "y"]


def included(replies: pd.DataFrame, roster: pd.DataFrame) -> pd.DataFrame:
    """The replies of those who passed enough checks."""
    kept = replies[~replies.merge(roster, on=_WHO, how="left")["is_excluded"].to_numpy(bool)]
    for name in sorted({*replies["model"]} - {*kept["model"]}):
        raise InputError(
            f"Every participant of `{name}` failed too many attention checks. To keep them, lower "
            "its `least_checks_passed`."
        )
    return kept.reset_index(drop=True)


def summary_table(replies: pd.DataFrame, roster: pd.DataFrame) -> pd.DataFrame:
    """The roster, with how well each agrees with the included others in the same cells.

    `agreement` is the correlation of ratings, and `naming_agreement` the share of the others who
    named the same axis first.
    """
    own = replies.merge(roster[[*_WHO, "is_excluded"]])
    first = own["classes"].str.extract(f"({'|'.join(grid.AXES)})", expand=False)
    value = rescale(own["rating"], own["scale_lowest"], own["scale_highest"]).fillna(
        first.map({"vertical": 1.0, "horizontal": 0.0}).where(own["status"] == "ok")
    )
    own = own.assign(value=value, counts=~own["is_excluded"]).dropna(subset="value")
    own = own.assign(total=own["value"] * own["counts"])
    everyones, theirs = (
        own.groupby(keys, dropna=False)[["total", "counts"]].transform("sum")
        for keys in (_STIMULUS, [*_STIMULUS, "participant"])
    )
    rest = everyones - theirs
    own = own.assign(rest=rest["total"] / rest["counts"].replace(0, np.nan)).dropna(subset="rest")
    rated, named = own[own["task"] == "rating"], own[own["task"] == "generation"]
    agreements: dict[str, dict[Any, float]] = {
        "agreement": {who: _correlation(rows) for who, rows in rated.groupby(_WHO)},
        "naming_agreement": (1 - (named["value"] - named["rest"]).abs())
        .groupby([named[name] for name in _WHO])
        .mean()
        .to_dict(),
    }
    everyone = list(roster[_WHO].itertuples(index=False, name=None))
    columns = {
        name: [each.get(who, np.nan) for who in everyone] for name, each in agreements.items()
    }
    table = roster.assign(**columns).drop(columns="participant").round(3)
    return table.rename(columns={"model": "baseline", "id": "participant"})


def _correlation(rows: pd.DataFrame) -> float:
    varies = len(rows) >= FEWEST_CELLS and rows[["value", "rest"]].round(9).nunique().min() > 1
    return rows["value"].corr(rows["rest"]) if varies else np.nan
