"""Which way a model read the coordinates: the prompt never says which one comes first."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from spatialrep.analysis.inference import ALPHA
from spatialrep.analysis.rating_effects import (
    Reading,
    congruence_weights,
    rating_test,
    ratings_of,
)
from spatialrep.core.groups import Row, per_group
from spatialrep.core.maps import Maps

# Each takes the cells in which a direction is true to those in which such a reader thinks it is.
READINGS: dict[str, Reading] = {
    "as_stated": lambda truth: truth,
    "transposed": lambda truth: truth.T,
    "rows_from_top": lambda truth: truth[::-1],
    "transposed_from_top": lambda truth: truth[::-1].T,
}
COLUMNS = [*READINGS, "best", "lead", "ci_low", "ci_high", "p_value", "verdict"]


def grid_reading_table(maps: pd.DataFrame) -> pd.DataFrame:
    """Each group's congruence under four ways of reading coordinates, and which fits best."""
    return per_group(maps, _grid_reading, COLUMNS)


def _grid_reading(rows: pd.DataFrame) -> Iterator[Row]:
    ratings = ratings_of(Maps(rows))
    weights = {name: congruence_weights(ratings, reading=each) for name, each in READINGS.items()}
    fits = {name: rating_test(ratings, each).estimate for name, each in weights.items()}
    if np.isnan(list(fits.values())).any():
        yield {"verdict": "not_testable"}
        return
    best, *others = sorted(fits, key=lambda name: -round(fits[name], 9))
    leads = [rating_test(ratings, weights[best] - weights[other]) for other in others]
    # The winner must beat every other reading. Two-sided tests allow for having picked it.
    p_value = max(lead.p_value for lead in leads)
    yield {
        **fits,
        "best": best if leads[0].estimate > 0 else None,
        "lead": leads[0].estimate,
        "ci_low": leads[0].ci_low,
        "ci_high": leads[0].ci_high,
        "p_value": p_value,
        "verdict": best if p_value < ALPHA else "inconclusive",
    }
