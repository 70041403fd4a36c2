"""The studies of people that models are set beside."""

from typing import NamedTuple

import pandas as pd

from spatialrep.core.maps import Maps, by_baseline


class Study(NamedTuple):
    """A study of people: its name in the baselines table, and its maps."""

    name: str
    maps: Maps


class People(NamedTuple):
    """The study for first terms, the one for ratings, and the one for ratings along an axis."""

    naming: Study
    rating: Study
    axial: Study


def choose_people(baselines_table: pd.DataFrame) -> People:
    """Hayward & Tarr for first terms and axes, and Logan & Sadler for ratings."""
    studies = by_baseline(baselines_table)
    first, second = (Study(n, studies[n]) for n in ("hayward_tarr_1995", "logan_sadler_1996"))
    return People(naming=first, rating=second, axial=first)
