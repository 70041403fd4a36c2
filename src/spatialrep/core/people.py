"""The people that models are compared with."""

from typing import NamedTuple

import pandas as pd

from spatialrep.core.maps import Maps, by_baseline

HAYWARD_TARR, LOGAN_SADLER = "hayward_tarr_1995", "logan_sadler_1996"


class Study(NamedTuple):
    """A study of people."""

    name: str
    maps: Maps


class People(NamedTuple):
    """The study that stands for people in first terms, in ratings, and in ratings along an axis."""

    naming: Study
    rating: Study
    axial: Study


def choose_people(baselines: pd.DataFrame) -> People:
    """Hayward & Tarr's people, who rated no false statement, and for ratings Logan & Sadler's."""
    studies = {name: Study(name, maps) for name, maps in by_baseline(baselines).items()}
    return People(studies[HAYWARD_TARR], studies[LOGAN_SADLER], studies[HAYWARD_TARR])
