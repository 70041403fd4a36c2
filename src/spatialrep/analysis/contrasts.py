"""Each condition against the paper's, for the same model and temperature, paired by cell."""

import math
from collections.abc import Callable

import pandas as pd

from spatialrep.analysis import inference
from spatialrep.analysis.changes import change_in_rating, change_in_validity
from spatialrep.analysis.effects import Criteria
from spatialrep.analysis.inference import Finding, Result, judge, mean_test
from spatialrep.analysis.naming_effects import (
    mean_over_mirrored_cells,
    vertical_excess,
    vertical_preference,
)
from spatialrep.analysis.rating_effects import axial_rating, congruence, right_deficit
from spatialrep.config.conditions import PAPER
from spatialrep.core.groups import GROUP, each_group
from spatialrep.core.maps import Maps

# Each is linear in the maps, so its change is its value on their difference.
Test = Callable[[Maps], Result]
OF_SHARES: dict[str, Test] = {
    "validity": change_in_validity,
    "correct": lambda maps: mean_test(maps.array("correct", "any")),
    "vertical_preference": lambda maps: mean_over_mirrored_cells(vertical_excess(maps)),
}
OF_RATINGS: dict[str, Test] = {
    "mean_rating": change_in_rating,
    "congruence": congruence,
    "right_deficit": right_deficit,
    "axial_rating": axial_rating,
}
# Where an effect asks more of one group's maps than its test of a difference does.
IN_ONE_GROUP: dict[str, Test] = {"vertical_preference": vertical_preference}


def contrasts_table(maps: pd.DataFrame, criteria: Criteria) -> pd.DataFrame:
    tests = OF_SHARES | OF_RATINGS
    rows = []
    for _, conditions in each_group(maps, ["model", "temperature"]):
        is_reference = conditions["condition"] == PAPER
        reference = Maps(conditions[is_reference])
        for key, group in each_group(conditions[~is_reference]):
            changed = Maps(group)
            family = [
                Finding(
                    _contrast(test, IN_ONE_GROUP.get(name, test), changed, reference),
                    criteria.share_margin if name in OF_SHARES else criteria.rating_margin,
                    has_direction=False,
                )
                for name, test in tests.items()
            ]
            judged = zip(tests, judge(family), strict=True)
            rows += [{**key, "effect": name, **row} for name, row in judged]
    return pd.DataFrame(rows, columns=[*GROUP, "effect", *inference.COLUMNS])


def _contrast(test: Test, effect: Test, changed: Maps, reference: Maps) -> Result:
    if any(math.isnan(effect(side).p_value) for side in (changed, reference)):
        return Result()
    return test(changed.minus(reference))
