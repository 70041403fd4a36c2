"""The people that models are compared with, and the single replies behind their maps."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd

from spatialrep.core.maps import Map, Maps

Numbers = npt.NDArray[np.int64]


class Answers:
    """What each reply adds to one map. `values` is indexed by `participant`, `x` and `y`."""

    def __init__(self, values: pd.Series, participants: int, size: int) -> None:
        values, self._size = values.dropna(), size
        who, x, y = (values.index.get_level_values(n).to_numpy() for n in ("participant", "x", "y"))
        places = ((y - 1) * size + x - 1) * participants + who
        # In order of cell and then participant, so that each has one stretch of them.
        self._values = values.to_numpy(float)[np.argsort(places, kind="stable")]
        self._counts, self._sums = (
            np.bincount(places, weights, size**2 * participants).reshape(-1, participants)
            for weights in (None, values.to_numpy(float))
        )
        self._starts = (self._counts.cumsum() - self._counts.ravel()).reshape(self._counts.shape)

    @property
    def answered(self) -> Numbers:
        """The participants who have a reply in this map."""
        return np.flatnonzero(self._counts.any(axis=0))

    def maps(self, weights: Map) -> Map:
        """A map for each row of `weights`, which says how often each participant counts."""
        counts = weights @ self._counts.T
        means = weights @ self._sums.T / np.where(counts > 0, counts, np.nan)
        return np.asarray(means.reshape(-1, self._size, self._size))

    def sampled(self, trials: Map, draws: int, seed: int) -> Map:
        """Maps of as many participants as each cell has `trials`, with one reply from each.

        Where a participant did not do a cell, another's reply stands in.
        """
        rng, wanted = np.random.default_rng(seed), np.nan_to_num(trials).ravel()
        cells = np.flatnonzero(wanted * self._counts.sum(axis=1))
        counts, starts, totals = self._counts[cells], self._starts[cells], np.zeros((draws, 1))
        for trial in range(int(wanted.max())):
            who = rng.choice(self.answered, draws)
            has_own = counts[:, who].T > 0
            first = np.where(has_own, starts[:, who].T, starts[:, 0])
            chosen = rng.integers(np.where(has_own, counts[:, who].T, counts.sum(axis=1)))
            totals = totals + self._values[first + chosen] * (trial < wanted[cells])
        maps = np.full((draws, self._size**2), np.nan)
        maps[:, cells] = totals / wanted[cells]
        return maps.reshape(draws, self._size, self._size)


class Participants:
    """The answers of one study's `count` participants, by the measure and relation of the map."""

    def __init__(self, count: int, values: Mapping[tuple[str, str], pd.Series], size: int) -> None:
        self.count = count
        self.answers = {
            key: Answers(each, count, size) for key, each in values.items() if each.notna().any()
        }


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
