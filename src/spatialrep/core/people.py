"""The people that models are compared with."""

from typing import NamedTuple

from spatialrep.core.maps import Maps
from spatialrep.core.participants import Participants


class StudyOfPeople(NamedTuple):
    """A study of people, with its participants if their single replies are known."""

    name: str
    maps: Maps
    participants: Participants | None = None


class People(NamedTuple):
    """The study that stands for people in first terms, in ratings, and in ratings along an axis."""

    naming: StudyOfPeople
    rating: StudyOfPeople
    axial: StudyOfPeople
