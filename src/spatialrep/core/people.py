"""The people that models are compared with, and the single replies behind their maps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd

from spatialrep.core.grid import AXES
from spatialrep.core.maps import Map, Maps, Scene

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
    """A baseline's people under one condition, with their single replies if those are known."""

    name: str
    maps: Maps
    participants: Participants | None = None
    is_primary: bool = False

    @property
    def condition(self) -> str | None:
        """The condition that they did. A shipped study has none."""
        return self.maps.scene.condition

    def cells_in(self, measure: str, relation: str) -> int:
        """How many cells of a map have a value."""
        return int(np.isfinite(self.maps.compared(measure, relation)).sum())


class People:
    """Every study of people, and which of them a group is set beside."""

    def __init__(self, studies: Sequence[StudyOfPeople]) -> None:
        self.studies = studies
        self._chosen: dict[tuple[Scene, str, str], StudyOfPeople | None] = {}

    def who_saw(self, scene: Scene) -> list[StudyOfPeople]:
        """The studies with the scene's layout: the primary, the shipped, and then any others.

        Within each kind, those who did the scene's own condition come first, and then the paper's.
        """
        return sorted(
            (study for study in self.studies if study.maps.layout.is_like(scene.layout)),
            key=lambda study: (
                *(not study.is_primary, study.condition is not None),
                *(study.condition != scene.condition, study.condition != "paper"),
            ),
        )

    def study_for(self, scene: Scene, measure: str, relation: str) -> StudyOfPeople | None:
        """The first of those that has this map. Of the shipped ones, that with the most cells."""
        if (key := (scene, measure, relation)) not in self._chosen:
            having = [each for each in self.who_saw(scene) if each.cells_in(measure, relation)]
            if having and having[0].condition is None:
                having.sort(key=lambda s: (s.condition is not None, -s.cells_in(measure, relation)))
            self._chosen[key] = having[0] if having else None
        return self._chosen[key]

    def together(
        self, scene: Scene, measure: str, relations: Iterable[str]
    ) -> StudyOfPeople | None:
        """Those maps as one study, named after all that it is taken from."""
        found = {
            name: study for name in relations if (study := self.study_for(scene, measure, name))
        }
        if len(names := dict.fromkeys(study.name for study in found.values())) == 0:
            return None
        parts = {
            (measure, part): study.maps.array(measure, part)
            for name, study in found.items()
            for part in (AXES.get(name, [name]) if measure == "mean_rating" else [name])
        }
        return StudyOfPeople(" + ".join(names), next(iter(found.values())).maps.holding(parts))
