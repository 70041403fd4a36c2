"""Effects in which term a reply names first."""

import numpy as np
from scipy import stats

from spatialrep.analysis.inference import FEWEST_CELLS, ROUNDING, Result, mean_test, t_test
from spatialrep.core.maps import Map, Maps, displacements

SHUFFLES = 4999


def vertical_preference(maps: Maps) -> Result:
    """Test whether descriptions begin with a vertical term more often than a horizontal one."""
    if np.count_nonzero(maps.valid_shares() > 0) < FEWEST_CELLS:
        return Result()
    return mean_over_mirrored_cells(vertical_excess(maps))


def change_in_vertical_preference(maps: Maps, reference: Maps) -> Result:
    """Test how two groups differ in vertical preference, if both have enough valid replies."""
    if any(np.isnan(vertical_preference(side).estimate) for side in (maps, reference)):
        return Result()
    return mean_over_mirrored_cells(vertical_excess(maps.minus(reference)))


def vertical_excess(maps: Maps) -> Map:
    """In each cell, the share of vertical first terms minus that of horizontal ones."""
    return maps.array("first_term", "vertical") - maps.array("first_term", "horizontal")


def mean_over_mirrored_cells(values: Map) -> Result:
    """Test a map's mean, pairing each cell with its transpose so that the geometry cancels."""
    pairs, diagonal = (values + values.T)[np.triu_indices(len(values), 1)], np.diag(values)
    pairs, diagonal = pairs[~np.isnan(pairs)], diagonal[~np.isnan(diagonal)]
    units_per_cell = (pairs.size + diagonal.size) / max(1, 2 * pairs.size + diagonal.size)
    return mean_test(np.concatenate([pairs, diagonal]), units_per_cell)


def axial_naming(maps: Maps) -> Result:
    """Test whether vertical terms come first more often nearer the vertical axis."""
    valid = maps.valid_shares()
    vertical = maps.array("first_term", "vertical") / np.where(valid > 0, valid, np.nan)
    dx, dy = np.abs(displacements(maps.size))
    counts = (dx > 0) & (dy > 0) & ~np.isnan(vertical)
    steep, shallow = vertical[counts & (dy > dx)], vertical[counts & (dy < dx)]
    if min(steep.size, shallow.size) < FEWEST_CELLS:
        return Result()
    # Welch's test, written out because scipy's has no answer for sides without variance.
    sizes = np.array([steep.size, shallow.size])
    parts = np.array([steep.var(ddof=1), shallow.var(ddof=1)]) / sizes
    freedom = parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum() if parts.any() else 1
    return t_test(steep.mean() - shallow.mean(), parts.sum(), freedom)


def human_likeness(maps: Maps, people: Maps, seed: int, axis: str) -> Result:
    """Test the correlation of a first-term map with people's, by shuffling the cells."""
    if maps.size != people.size:
        return Result()
    model, human = maps.array("first_term", axis), people.array("first_term", axis)
    shared = ~np.isnan(model + human)
    if np.isnan(correlation(model[shared], human[shared])):
        return Result()
    shuffling = stats.PermutationMethod(SHUFFLES, rng=np.random.default_rng(seed))
    test = stats.pearsonr(model[shared], human[shared], method=shuffling)
    low, high = test.confidence_interval()
    return Result(float(test.statistic), float(low), float(high), float(test.pvalue))


def correlation(first: Map, second: Map) -> float:
    """Pearson's r; NaN for a constant map or too few cells."""
    if first.size < FEWEST_CELLS or min(np.ptp(first), np.ptp(second)) < ROUNDING:
        return np.nan
    return float(np.corrcoef(first, second)[0, 1])
