"""How one group's maps differ from another's, paired by cell."""

import numpy as np

from spatialrep.analysis.inference import Result, mean_test
from spatialrep.core.maps import Maps


def change_in_validity(difference: Maps) -> Result:
    return mean_test(difference.valid_shares())


def change_in_rating(difference: Maps) -> Result:
    """A cell's change is the mean over the relations that both groups rated in it."""
    relations = difference.relations("mean_rating")
    if not relations:
        return Result()
    changes = np.ma.masked_invalid([difference.array("mean_rating", each) for each in relations])
    return mean_test(changes.mean(axis=0).filled(np.nan))
