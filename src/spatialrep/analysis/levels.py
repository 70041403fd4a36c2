"""A group's means over the whole grid."""

import numpy as np

from spatialrep.analysis import trends
from spatialrep.analysis.estimates import Estimate, averaging, weighted_sum
from spatialrep.core.maps import Map, Maps


def validity(maps: Maps) -> Estimate:
    """The share of valid descriptions."""
    return mean_over_cells(maps.valid_shares())


def correct(maps: Maps) -> Estimate:
    """The share of true descriptions."""
    return mean_over_cells(maps.array("correct", "any"))


def mean_rating(maps: Maps) -> Estimate:
    """The mean rating. Each cell counts once, however many relations are rated in it."""
    if not (relations := maps.relations("mean_rating")):
        return Estimate()
    ratings = np.ma.masked_invalid([maps.array("mean_rating", each) for each in relations])
    return mean_over_cells(ratings.mean(axis=0).filled(np.nan))


def mean_over_cells(values: Map) -> Estimate:
    """A map's mean."""
    return weighted_sum([values], [averaging(values)], trends.level(len(values)))
