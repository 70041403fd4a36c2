"""Which way a model read the coordinates: the prompt never says which one comes first."""

import numpy as np
import pandas as pd

from spatialrep.analysis.estimates import Estimate
from spatialrep.analysis.inference import ALPHA
from spatialrep.analysis.paraphrases import results_of
from spatialrep.analysis.rating_effects import (
    GridReading,
    congruence_weights,
    sum_of_ratings,
)
from spatialrep.core.groups import Row, per_group
from spatialrep.core.maps import Maps

# Each takes the cells in which a direction is true to those in which such a reader thinks it is.
READINGS: dict[str, GridReading] = {
    "as_stated": lambda truth: truth,
    "transposed": lambda truth: truth.T,
    "rows_from_top": lambda truth: truth[::-1],
    "transposed_from_top": lambda truth: truth[::-1].T,
}
COLUMNS = [*READINGS, "best", "lead", "ci_low", "ci_high", "p_value", "verdict"]


def grid_reading_table(maps: pd.DataFrame) -> pd.DataFrame:
    """Each group's congruence under four ways of reading coordinates, and which fits best."""
    return per_group(maps, lambda rows: [grid_reading(Maps(rows))], COLUMNS)


def grid_reading(maps: Maps) -> Row:
    """One group's row."""
    weights = {name: congruence_weights(maps, reading=each) for name, each in READINGS.items()}
    fits = {name: sum_of_ratings(maps, each).value for name, each in weights.items()}
    if np.isnan(list(fits.values())).any():
        return {"verdict": "not_testable"}
    best, *others = sorted(fits, key=lambda name: -round(fits[name], 9))

    def lead_over_others(own: Maps) -> dict[str, Estimate]:
        first, *rest = (congruence_weights(own, reading=READINGS[name]) for name in (best, *others))
        return {
            name: sum_of_ratings(own, first - each) for name, each in zip(others, rest, strict=True)
        }

    leads = list(results_of(lead_over_others, maps).values())
    # The winner must beat every other reading. Two-sided tests allow for having picked it.
    p_value = max(lead.p_value for lead in leads)
    return {
        **fits,
        "best": best if leads[0].estimate > 0 else None,
        "lead": leads[0].estimate,
        "ci_low": leads[0].ci_low,
        "ci_high": leads[0].ci_high,
        "p_value": p_value,
        "verdict": best if p_value < ALPHA else "inconclusive",
    }
