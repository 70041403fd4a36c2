"""Simulated studies with known truths, for tests and for the calibration benchmark."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import ndimage
from study_folder import ROOT

from spatialrep.analysis.findings import find_effects
from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.config.study import Criteria, read_study
from spatialrep.core import grid
from spatialrep.core.maps import Maps, by_baseline
from spatialrep.pipeline.plan import Plan
from spatialrep.sources.baselines import read_baselines

PEOPLE = read_baselines(Plan(read_study([]), ROOT / "resources").baseline_entries)
BASELINES = by_baseline(PEOPLE)
CRITERIA = Criteria(share_margin=0.05, rating_margin=0.5, seed=0)
X, Y = np.array(grid.cells()).T
DX, DY = X - 4, Y - 4
ALONG = np.array([DY, -DY, -DX, DX])
ANGLE = np.degrees(np.arctan2(np.abs([DX, DX, DY, DY]), ALONG))
EVERYWHERE = np.ones(48)
MAPS = [("first_term", axis) for axis in grid.AXES] + [("mean_rating", d) for d in grid.DIRECTIONS]


def as_rows(horizontal, vertical, ratings, **key):
    """The rows of a maps table, from values in the order of `grid.cells()`."""
    measures, relations = np.repeat(MAPS, 48, axis=0).T
    values = np.concatenate([horizontal, vertical, *ratings]).astype(float)
    cells = {"x": np.tile(X, 6), "y": np.tile(Y, 6), "n": np.repeat([5, 5, 2, 2, 2, 2], 48)}
    key = {"model": "m", "temperature": 0.0, "condition": "paper", "source": "api"} | key
    return pd.DataFrame(
        {**key, "measure": measures, "relation": relations, **cells, "value": values}
    )


@dataclass(frozen=True)
class Responder:
    """Each cell's chance of naming either axis, and its mean rating of each direction."""

    horizontal: np.ndarray
    vertical: np.ndarray
    ratings: np.ndarray
    all_or_nothing: bool = False  # rates 1 or 7
    pairs_agree: bool = False  # all trials of a cell share one draw, as at temperature 0
    neighbours_agree: bool = False
    unrated: float = 0

    def expected(self):
        return Maps(as_rows(self.horizontal, self.vertical, self.ratings))

    def study(self, rng, repeats=1, **key):
        draws = self._draws(rng, 1, 5 * repeats)[0]
        horizontal = (draws < self.horizontal).mean(axis=0)
        vertical = (draws > 1 - self.vertical).mean(axis=0)
        steps = 1 if self.all_or_nothing else 6
        chance = (self.ratings[:, None] - 1) / 6
        given = 1 + sum(
            6 / steps * (self._draws(rng, 4, 2 * repeats) < chance) for _ in range(steps)
        )
        given = np.ma.masked_where(rng.random(given.shape) < self.unrated, given)
        return as_rows(horizontal, vertical, given.mean(axis=1).filled(np.nan), **key)

    def _draws(self, rng, maps, trials):
        """Uniform draws by map, trial and cell."""
        if self.neighbours_agree:
            field = ndimage.gaussian_filter(rng.normal(size=(maps, 1, 7, 7)), (0, 0, 1, 1))
            ranks = field[..., Y - 1, X - 1].argsort().argsort()
            return np.repeat((ranks + 0.5) / 48, trials, axis=1)
        shape = (1, 1, 48) if self.pairs_agree else (maps, trials, 48)
        return np.broadcast_to(rng.random(shape), (maps, trials, 48))


def _of_people(study, measure, relations):
    return np.array([BASELINES[study].array(measure, r)[Y - 1, X - 1] for r in relations])


GUESSER = Responder(0.5 * EVERYWHERE, 0.5 * EVERYWHERE, np.full((4, 48), 4.0))
_STEEPNESS = (np.sign(abs(DY) - abs(DX)) + 1) / 2
HALF_PLANE = Responder(1 - _STEEPNESS, _STEEPNESS, np.where(ALONG > 0, 7.0, 1.0))
_LAPSING = Responder(
    0.8 - 0.7 * _STEEPNESS,
    0.1 + 0.7 * _STEEPNESS,
    np.where(ALONG > 0, 6.1, 1.9),
    all_or_nothing=True,
)
_SHARES = _of_people(HAYWARD_TARR, "first_term", grid.AXES)
HUMAN_LIKE = Responder(
    *_SHARES / np.maximum(1, _SHARES.sum(axis=0)),
    _of_people(LOGAN_SADLER, "mean_rating", grid.DIRECTIONS),
)
SCENARIOS = {
    "guessing": GUESSER,
    "guessing, pairs agree": replace(GUESSER, pairs_agree=True, all_or_nothing=True),
    "rarely valid, ratings missing": Responder(
        0.08 * EVERYWHERE,
        0.08 * EVERYWHERE,
        np.full((4, 48), 1.9),
        all_or_nothing=True,
        unrated=0.3,
    ),
    "geometric with lapses": _LAPSING,
    "geometric, pairs agree": replace(_LAPSING, pairs_agree=True),
    "human-like": HUMAN_LIKE,
}
BREAKS_THE_TESTS = replace(GUESSER, neighbours_agree=True, all_or_nothing=True)


def effects_of(maps, at_lowest_temperature=None):
    return find_effects(maps, at_lowest_temperature, BASELINES[HAYWARD_TARR], CRITERIA)


def calibrate(responder, studies, seed=0):
    """The share of families with a false verdict, and each effect's coverage."""
    rng = np.random.default_rng(seed)
    found = [
        effects_of(Maps(responder.study(rng)), Maps(responder.study(rng))) for _ in range(studies)
    ]
    table = pd.DataFrame({"study": n, "effect": e, **f[e]} for n, f in enumerate(found) for e in f)
    table = table[table["verdict"] != "not_testable"]
    noiseless = effects_of(responder.expected(), responder.expected())
    truths = {effect: np.nan_to_num(row["estimate"]) for effect, row in noiseless.items()}
    for effect, truth in truths.items():
        # Noise shrinks a correlation, and its interval is for maps as noisy as these.
        if effect.startswith("human_likeness") and truth:
            truths[effect] = table["estimate"][table["effect"] == effect].mean()
    truth = table["effect"].map(truths)
    is_false = table["verdict"].isin(["present", "reversed"]) & (truth * table["estimate"] <= 0)
    covers = (table["ci_low"] <= truth + 1e-9) & (truth - 1e-9 <= table["ci_high"])
    return table["study"][is_false].nunique() / studies, covers.groupby(table["effect"]).mean()


def power(responder, repeats, studies, seed=0):
    rng, present = np.random.default_rng(seed), Counter()
    for _ in range(studies):
        found = effects_of(Maps(responder.study(rng, repeats)))
        present.update({effect: row["verdict"] == "present" for effect, row in found.items()})
    return pd.Series(present) / studies
