"""How one group's maps differ from another's, paired by cell."""

from collections.abc import Callable

import numpy as np

from spatialrep.analysis.inference import Result, mean_test
from spatialrep.core.maps import Maps


def in_validity(maps: Maps, reference: Maps) -> Result:
    """The change in the share of valid descriptions."""
    return mean_test(maps.minus(reference).valid_shares())


def in_correct(maps: Maps, reference: Maps) -> Result:
    """The change in the share of true descriptions."""
    return mean_test(maps.minus(reference).array("correct", "any"))


def in_rating(maps: Maps, reference: Maps) -> Result:
    """The change in mean rating, over the relations that both groups rated in each cell."""
    difference = maps.minus(reference)
    if not (relations := difference.relations("mean_rating")):
        return Result()
    changes = np.ma.masked_invalid([difference.array("mean_rating", each) for each in relations])
    return mean_test(changes.mean(axis=0).filled(np.nan))


def in_linear(test: Callable[[Maps], Result]) -> Callable[[Maps, Maps], Result]:
    """The change in an effect that is linear in the maps: its value on their difference."""
    return lambda maps, reference: test(maps.minus(reference))
