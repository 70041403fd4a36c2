"""Effects in which term a reply names first."""

import numpy as np

from spatialrep.analysis import trends
from spatialrep.analysis.estimates import FEWEST_CELLS, Estimate, averaging, weighted_sum
from spatialrep.analysis.similarity import correlation
from spatialrep.core.maps import Maps, displacements, mirrored
from spatialrep.core.people import People


def vertical_preference(maps: Maps) -> Estimate:
    """How much more often descriptions begin with a vertical term than with a horizontal one."""
    excess = maps.array("first_term", "vertical") - maps.array("first_term", "horizontal")
    # A cell counts only with its transpose, so that the layout favours neither axis.
    has_mirror = ~np.isnan(excess + mirrored(excess, maps.layout, "diagonal"))
    dx, dy = displacements(maps.layout)
    pairs = np.count_nonzero(has_mirror & (dx >= dy))
    if min(np.count_nonzero(maps.valid_shares() > 0), pairs) < FEWEST_CELLS:
        return Estimate()
    return weighted_sum([excess], [averaging(excess, has_mirror)], trends.steepness(maps.layout))


def axial_naming(maps: Maps) -> Estimate:
    """How much more often vertical terms come first nearer the vertical axis, off the axes."""
    valid = maps.valid_shares()
    vertical = maps.array("first_term", "vertical") / np.where(valid > 0, valid, np.nan)
    dx, dy = np.abs(displacements(maps.layout))
    steep, shallow = (averaging(vertical, side & (dx * dy > 0)) for side in (dy > dx, dy < dx))
    return weighted_sum([vertical], [steep - shallow], trends.steepness(maps.layout))


def human_likeness(maps: Maps, people: People, axis: str) -> Estimate:
    """The correlation of a first-term map with people's."""
    if not (study := people.study_for(maps.scene, "first_term", axis)):
        return Estimate()
    return correlation(maps.array("first_term", axis), study.maps.array("first_term", axis))
