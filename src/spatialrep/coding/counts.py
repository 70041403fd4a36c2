"""What became of the replies, and what the validity rule changes."""

from collections.abc import Iterator
from typing import get_args

import pandas as pd

from spatialrep.coding.coder import Status
from spatialrep.coding.rating import OFF_SCALE
from spatialrep.core.groups import Row, each_group, per_group
from spatialrep.core.validity import RULES, Rule, first_axis

STATUSES = get_args(Status)
COLUMNS = [
    *("task", "n", *STATUSES, "doubtful", "overridden"),
    *(f"validity_{rule}" for rule in RULES),
    "off_scale",
]


def coding_table(trials: pd.DataFrame) -> pd.DataFrame:
    """For each group and task, how many replies got each status."""
    return per_group(trials, _counts, COLUMNS)


def _counts(trials: pd.DataFrame) -> Iterator[Row]:
    for key, rows in each_group(trials, ["task"]):
        row = key | {status: (rows["status"] == status).sum() for status in STATUSES}
        row |= {"n": len(rows), "doubtful": (rows["doubt"] != "").sum()}
        row |= {"overridden": rows["overridden"].sum()}
        row |= {"off_scale": (rows["doubt"] == OFF_SCALE).sum()}
        if key["task"] == "generation" and rows["probabilities"].isna().all():
            row |= {f"validity_{rule}": _validity(rows, rule) for rule in RULES}
        yield row


def _validity(trials: pd.DataFrame, rule: Rule) -> float:
    """The mean over cells, as in validity.csv."""
    valid = [text for text in trials["classes"].unique() if first_axis(text.split(), rule)]
    return float(trials["classes"].isin(valid).groupby([trials["x"], trials["y"]]).mean().mean())
