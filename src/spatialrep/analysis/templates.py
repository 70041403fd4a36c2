"""A spatial template, fitted to the ratings of the four directions together:

    rating = floor + (height − angle_slope · angle) · logistic(sharpness · offset)

The angle is from the direction's axis, in degrees, and the offset is along it, in cells.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from spatialrep.core import grid
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Map, Maps, offsets
from spatialrep.core.people import StudyOfPeople
from spatialrep.core.trials import PEOPLE

PARAMETERS = ["floor", "height", "angle_slope", "sharpness"]
# The sharpnesses that the search starts from. Under the first the edge is a ramp wider than a grid.
_SHARPNESSES = np.geomspace(0.1, 10, 9)
_STEP = 100.0  # so sharp that the logistic is 0, a half or 1 in every cell
# With this, noise smoothed with σ = 1 cell passes `least_r_squared` in about 5% of fits to one
# direction, and in under 1% of fits to all four.
_NOISE = 80
_ROUNDING = 1e-9


def templates_table(maps: pd.DataFrame, baselines: Mapping[str, StudyOfPeople]) -> pd.DataFrame:
    """The template of each group, and then of each study of people."""
    rows = [key | fit_template(Maps(group)) for key, group in each_group(maps)]
    rows += [{"model": n, "source": PEOPLE} | fit_template(s.maps) for n, s in baselines.items()]
    return pd.DataFrame(rows, columns=[*GROUP, "r_squared", *PARAMETERS])


def of_people(templates: pd.DataFrame) -> dict[str, Row]:
    """People's rows by their study's name. Having no condition, they are in no condition's rows."""
    rows = templates[templates["source"] == PEOPLE]
    return {row["model"]: dict(row) for _, row in rows.iterrows()}


def rated_cells(maps: Maps) -> Map:
    """Three arrays, over the rated cells of the four directions: offset, angle and rating."""
    along, aside = np.stack([offsets(direction, maps.layout) for direction in grid.DIRECTIONS], 1)
    ratings = np.array([maps.array("mean_rating", direction) for direction in grid.DIRECTIONS])
    cells = np.stack([along, np.degrees(np.arctan2(aside, along)), ratings])
    return np.asarray(cells[:, ~np.isnan(ratings)])


def predict(template: Row, along: Map, angles: Map) -> Map:
    """The ratings that a row of the table gives. They are NaN if it lacks a parameter they need."""
    *weights, sharpness = (template[name] for name in PARAMETERS)
    terms = _terms(_STEP if np.isnan(sharpness) else sharpness, along, angles)
    return np.asarray(terms @ weights)


def least_r_squared(cells: int) -> float:
    """The R² under which a fit to so many ratings could be one to noise that comes in patches."""
    return _NOISE / (_NOISE + cells)


def fit_template(maps: Maps) -> dict[str, float]:
    """R², and those parameters that mean something."""
    along, angles, ratings = rated_cells(maps)
    if len(ratings) <= len(PARAMETERS) or np.ptp(ratings) < _ROUNDING:
        return {}
    sharpness = _best_sharpness(along, angles, ratings)
    terms = _terms(sharpness, along, angles)
    weights = np.linalg.lstsq(terms, ratings)[0]
    r_squared = float(1 - np.var(ratings - terms @ weights) / np.var(ratings))
    # A ramp has no floor and no top within the grid, so its parameters run off together.
    if r_squared < least_r_squared(len(ratings)) or sharpness < 1.01 * _SHARPNESSES[0]:
        return {"r_squared": r_squared}
    # A parameter is identified if the others cannot make up for a change in it.
    changes = np.c_[terms, (_terms(1.1 * sharpness, along, angles) - terms) @ weights]
    rank = np.linalg.matrix_rank(changes, _ROUNDING)
    return {"r_squared": r_squared} | {
        name: float(value)
        for index, (name, value) in enumerate(zip(PARAMETERS, [*weights, sharpness], strict=True))
        if np.linalg.matrix_rank(np.delete(changes, index, axis=1), _ROUNDING) < rank
    }


def _terms(sharpness: float, along: Map, angles: Map) -> Map:
    """What floor, height and angle_slope multiply: given a sharpness, the template is linear."""
    logistic = (1 + np.tanh(sharpness * along / 2)) / 2
    return np.column_stack([np.ones_like(along), logistic, -angles * logistic])


def _best_sharpness(along: Map, angles: Map, ratings: Map) -> float:
    from scipy.optimize import least_squares  # slow to import, and plots need only `predict`

    def residuals(guess: Map) -> Map:
        terms = _terms(guess[0], along, angles)
        return np.asarray(ratings - terms @ np.linalg.lstsq(terms, ratings)[0])

    def error(sharpness: float) -> float:
        return float(np.sum(residuals(np.array([sharpness])) ** 2))

    if not along.min() < 0 < along.max():  # the edge cannot be seen from one side
        return _STEP
    start, bounds = min(_SHARPNESSES, key=error), (_SHARPNESSES[0], _SHARPNESSES[-1])
    fit = least_squares(residuals, [start], bounds=bounds, method="dogbox")
    return float(fit.x[0]) if error(fit.x[0]) < error(_STEP) - _ROUNDING else _STEP
