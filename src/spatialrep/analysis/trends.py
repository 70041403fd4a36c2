"""What a noiseless map may look like: a level of its own in each of a few regions."""

from functools import cache

import numpy as np

from spatialrep.core.maps import Map, displacements


@cache
def level(size: int) -> Map:
    """The whole grid as one region."""
    return np.ones((1, size, size))


@cache
def quadrants(size: int) -> Map:
    """The four quadrants and the four half-axes, within which no statement changes its truth."""
    dx, dy = np.sign(displacements(size))
    return _regions(3 * dx + dy)


@cache
def steepness(size: int) -> Map:
    """The cells on each axis, those nearer to each, and those on the diagonals."""
    dx, dy = np.abs(displacements(size))
    return _regions(np.sign(dy - dx) * (1 + (dx * dy == 0)))


def following(people: Map, trend: Map) -> Map:
    """A trend that may also rise and fall with people's map."""
    return np.concatenate([trend, [np.nan_to_num(people)]])


def _regions(labels: Map) -> Map:
    return np.array([labels == label for label in np.unique(labels)], dtype=float)
