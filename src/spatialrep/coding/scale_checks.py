"""Stop where ratings contradict a scale that was only assumed. A stated scale is believed."""

import pandas as pd

from spatialrep.coding.rating import OFF_SCALE
from spatialrep.core import grid
from spatialrep.core.errors import InputError
from spatialrep.core.layout import Layout
from spatialrep.core.rating_scale import SCALE
from spatialrep.core.trials import PEOPLE

MOST_OFF_SCALE = 0.05  # more than slips would explain
ENOUGH_TO_JUDGE = 20  # ratings, or cells of a map


def check_off_scale(trials: pd.DataFrame) -> None:
    """Refuse the ratings of a file, under one condition, if too many are off the assumed scale."""
    is_assumed = trials["scale_is_assumed"] & (trials["task"] == "rating")
    ratings = trials.loc[is_assumed, ["model", "source", "condition", "doubt"]]
    for (name, source, condition), own in ratings.groupby(["model", "source", "condition"]):
        if (off := (own["doubt"] == OFF_SCALE).sum()) > max(1, MOST_OFF_SCALE * len(own)):
            advice = (
                _advice(str(name))
                if source == PEOPLE
                else "State the scale, even if it is that one: add the columns `scale_lowest` and "
                "`scale_highest` to the replies, or name a condition that has a `rating_scale`."
            )
            raise InputError(
                f"{name} ({condition}): {off:,} of {len(own):,} ratings are off the scale of "
                f"{SCALE}, which is only assumed. {advice}"
            )


def check_people_used_the_scale(name: str, ratings: pd.DataFrame, layout: Layout) -> None:
    """Refuse people's `value`s if they never reach the top, or favour what is false.

    A model may really do either, so this is no test of its scale.
    """
    if len(ratings := ratings.dropna(subset="value")) < ENOUGH_TO_JUDGE:
        return
    if (top := ratings["value"].max()) <= SCALE.highest - 1:
        raise InputError(
            f"{name}: no rating is above {top:g}, on a scale that is assumed to be {SCALE}. "
            + _advice(name)
        )
    directed = ratings[ratings["relation"].isin(grid.DIRECTIONS)]
    is_true = [layout.is_true([d], x, y) for d, x, y in directed[["relation", "x", "y"]].to_numpy()]
    means = directed["value"].groupby(pd.Series(is_true, directed.index)).mean()
    if len(means) == 2 and means[True] < means[False]:
        raise InputError(
            f"{name}: false statements are rated higher than true ones, as if the scale ran the "
            f"other way. {_advice(name)} Its first number is the least appropriate rating."
        )


def _advice(baseline: str) -> str:
    return (
        f"Give the baseline `{baseline}` the `scale` that its people used, such as [1, 5], [0, 6] "
        "for the index of a button, or [1, 7] if that is right."
    )
