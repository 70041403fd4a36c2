"""Effects that are weighted sums of ratings, and the one test that they share.

Ratings and their weights are stacks of maps, one for each direction. Weights are NaN if a mean has
too few cells, which makes the effect untestable.
"""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from spatialrep.analysis.inference import FEWEST_CELLS, Result, t_test
from spatialrep.core.grid import DIRECTIONS
from spatialrep.core.maps import Map, Maps, Mask, displacements, offsets, true_mask

FEWEST_ON_AXIS = 2

Reading = Callable[[Mask], Mask]


def ratings_of(maps: Maps) -> Map:
    """The maps of mean ratings of above, below, left and right, stacked in that order."""
    return np.stack([maps.array("mean_rating", direction) for direction in DIRECTIONS])


def congruence(maps: Maps) -> Result:
    """Test how much higher a relation is rated where it is true than where it is false."""
    ratings = ratings_of(maps)
    return rating_test(ratings, congruence_weights(ratings))


def right_deficit(maps: Maps) -> Result:
    """Test whether true is told from false better for "left" than for "right"."""
    ratings = ratings_of(maps)
    left, right = (congruence_weights(ratings, [direction]) for direction in ("left", "right"))
    return rating_test(ratings, left - right)


def axial_rating(maps: Maps) -> Result:
    """Test how much higher a true relation is rated on its axis than off it."""
    ratings = ratings_of(maps)
    weights, off_axis = np.zeros_like(ratings), []
    for index, direction in enumerate(DIRECTIONS):
        along, aside = offsets(direction, maps.size)
        on, off = (along > 0) & (aside == 0), (along > 0) & (aside > 0)
        weights[index] = _mean_of(ratings[index], on, FEWEST_ON_AXIS) - _mean_of(
            ratings[index], off
        )
        off_axis.append(ratings[index][off])
    if np.isnan(weights).any():
        return Result()
    weights /= len(DIRECTIONS)
    # Three cells on an axis agree by chance too often for their own variance to be trusted.
    floor = np.nanvar(off_axis, axis=1, ddof=1).mean() * (weights[weights > 0] ** 2).sum()
    return rating_test(ratings, weights, floor)


def congruence_weights(
    ratings: Map, directions: Sequence[str] = DIRECTIONS, reading: Reading = lambda truth: truth
) -> Map:
    """Weights for true minus false ratings. `reading` moves the true cells, as by transposing."""
    weights = np.zeros_like(ratings)
    for direction in directions:
        index = DIRECTIONS.index(direction)
        truth = reading(true_mask(direction, ratings.shape[1]))
        weights[index] = _mean_of(ratings[index], truth) - _mean_of(ratings[index], ~truth)
    return weights / len(directions)


def _mean_of(ratings: Map, cells: Mask, fewest: int = FEWEST_CELLS) -> Map:
    rated = cells & ~np.isnan(ratings)
    return rated / rated.sum() if rated.sum() >= fewest else np.full(ratings.shape, np.nan)


def rating_test(ratings: Map, weights: Map, least_on_axes: float = 0) -> Result:
    """Test a weighted sum of ratings, from the variance within quadrants and half-axes.

    Summing squared scores of residuals gives the method's Σ n·s² when no rating is missing, and
    goes on working when a cell lacks only some of its ratings.
    """
    if np.isnan(weights).any():
        return Result()
    dx, dy = displacements(ratings.shape[1])
    used = np.where(weights != 0, ratings, np.nan)
    on_axes = in_quadrants = 0.0
    degrees_of_freedom = 0
    for sign_x, sign_y in product((-1, 0, 1), repeat=2):
        region = (np.sign(dx) == sign_x) & (np.sign(dy) == sign_y)
        variance = _variance_within(region, used, weights)
        if sign_x and sign_y:
            in_quadrants += variance
        else:
            on_axes += variance
        degrees_of_freedom += max(0, int((weights[:, region] != 0).any(axis=0).sum()) - 1)
    estimate = float(np.nansum(weights * ratings))
    return t_test(estimate, in_quadrants + max(on_axes, least_on_axes), degrees_of_freedom)


def _variance_within(region: Mask, ratings: Map, weights: Map) -> float:
    scores, alone = np.zeros(region.sum()), 0.0
    for rated, weighted in zip(ratings, weights, strict=True):
        values = rated[region]
        present = ~np.isnan(values)
        count = present.sum()
        if count > 1:
            residuals = (values[present] - values[present].mean()) * np.sqrt(count / (count - 1))
            scores[present] += weighted[region][present] * residuals
        elif count == 1:  # nothing to compare it with but the relation's other ratings
            alone += weighted[region][present].item() ** 2 * np.nanvar(rated, ddof=1)
    return float(scores @ scores + alone)
