"""The people that models are compared with."""

from typing import NamedTuple

from spatialrep.core.maps import Maps


class Study(NamedTuple):
    """A study of people."""

    name: str
    maps: Maps


class People(NamedTuple):
    """The study that stands for people in first terms, in ratings, and in ratings along an axis."""

    naming: Study
    rating: Study
    axial: Study
