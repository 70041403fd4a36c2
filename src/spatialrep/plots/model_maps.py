"""Every model's maps side by side. Each plot takes the rows of one temperature and condition."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.core import grid
from spatialrep.core.groups import each_group
from spatialrep.core.maps import Map, Maps, by_baseline
from spatialrep.core.rating_scale import SCALE
from spatialrep.plots.labels import NO_REPLY, Label, model_label, title_at_temperature
from spatialrep.plots.map_grid import Panel, plot_map_grid
from spatialrep.plots.scales import (
    PROBABILITY,
    RATING,
    RATING_DIFFERENCE,
    SHARE,
    SHARE_DIFFERENCE,
    Scale,
)

Views = Mapping[Label, Callable[[Maps], Map]]


def plot_first_term(maps: pd.DataFrame) -> Figure:
    """Figure 3b: how often a valid reply starts with a term of each axis."""
    return _plot_models(
        maps,
        {Label(axis): _view("first_term", axis) for axis in grid.AXES},
        SHARE,
        "First spatial term",
        "Share of all replies that are valid and whose first term is horizontal, or vertical, "
        "by the cell of the figure object.",
    )


def plot_any_term(maps: pd.DataFrame) -> Figure:
    """Figure 3c: how often a reply holds a term of each axis."""
    return _plot_models(
        maps,
        {Label(axis): _view("any_term", axis) for axis in grid.AXES},
        SHARE,
        "Any spatial term",
        "Share of all replies with a horizontal, or vertical, term anywhere in the answer, "
        "by the cell of the figure object.",
    )


def plot_ratings(maps: pd.DataFrame) -> Figure:
    """Figure 5, for whichever relations were rated."""
    return _plot_models(
        maps,
        {Label(name): _view("mean_rating", name) for name in _rated_relations(maps)},
        RATING,
        "Ratings",
        "How appropriate each relation is rated, by the cell of the figure object.",
    )


def plot_axis_ratings(maps: pd.DataFrame) -> Figure:
    """Figure 6b, and beside it the map that can be compared with people's."""
    builds = {
        "plain mean": Maps.mean_of_opposites,
        "true halves": Maps.axis_ratings,
    }
    return _plot_models(
        maps,
        {
            Label(axis, name): partial(build, axis=axis)
            for axis in grid.AXES
            for name, build in builds.items()
        },
        RATING,
        "Ratings along each axis",
        "Plain mean: the two opposite relations averaged in every cell, as in the paper. "
        "True halves: each half holds the relation that is true there, as in people's maps.",
    )


def plot_correct(maps: pd.DataFrame) -> Figure:
    """Where the generated descriptions are true, which the paper does not ask."""
    return _plot_models(
        maps,
        {Label("correct"): _view("correct", "any")},
        SHARE,
        "Correct descriptions",
        "Share of replies that assert a direction, and only directions that are true, "
        "by the cell of the figure object.",
    )


def plot_term_probabilities(maps: pd.DataFrame) -> Figure:
    """How probable each direction is as the next word."""
    views = {Label(name): _view("term_probability", name) for name in grid.DIRECTIONS}
    return _plot_models(
        maps,
        views | {Label("any other word"): _view("outside_probability", "any")},
        PROBABILITY,
        "The next word",
        "How probable each term is as the sentence's next word, by the cell of the figure object.",
    )


def plot_first_term_minus_people(maps: pd.DataFrame, baselines: pd.DataFrame) -> Figure:
    """Each model's first terms minus those of Hayward & Tarr's people."""
    people = by_baseline(baselines)[HAYWARD_TARR]
    return _plot_models(
        maps,
        {Label(axis): _difference("first_term", axis, people) for axis in grid.AXES},
        SHARE_DIFFERENCE,
        "First spatial term, model minus people,",
        "Red where a model names that axis first more often than Hayward & Tarr's people.",
        "nothing to compare",
    )


def plot_ratings_minus_people(maps: pd.DataFrame, baselines: pd.DataFrame) -> Figure:
    """Each model's ratings minus those of Logan & Sadler's people."""
    people = by_baseline(baselines)[LOGAN_SADLER]
    return _plot_models(
        maps,
        {Label(name): _difference("mean_rating", name, people) for name in _rated_relations(maps)},
        RATING_DIFFERENCE,
        "Ratings, model minus people,",
        "Red where a model rates higher than Logan & Sadler's people, whose scale of 1 to 9 is "
        f"rescaled to {SCALE}.",
        "nothing to compare",
    )


def _difference(measure: str, relation: str, people: Maps) -> Callable[[Maps], Map]:
    return lambda maps: maps.minus(people).array(measure, relation)


def _view(measure: str, relation: str) -> Callable[[Maps], Map]:
    return lambda maps: maps.array(measure, relation)


def _rated_relations(maps: pd.DataFrame) -> list[str]:
    """The directions first, in the paper's order; all four of them if nothing was rated."""
    rated = list(maps.loc[maps["measure"] == "mean_rating", "relation"].unique())
    directions = [name for name in grid.DIRECTIONS if name in rated or not rated]
    return directions + [name for name in rated if name not in directions]


def _plot_models(
    maps: pd.DataFrame,
    views: Views,
    scale: Scale,
    subject: str,
    subtitle: str,
    why_empty: str = "",
) -> Figure:
    title = title_at_temperature(subject, maps)
    models, panels_by_model = [], []
    for key, rows in each_group(maps):
        group = Maps(rows)
        models.append(model_label(key["model"], key["source"]))
        panels_by_model.append(
            [
                Panel(view(group), _why_absent(key["source"], view(group.counts()), why_empty))
                for view in views.values()
            ]
        )
    return plot_map_grid(
        list(zip(*panels_by_model, strict=True)),
        rows=list(views),
        columns=models,
        scale=scale,
        title=title,
        subtitle=subtitle,
    )


def _why_absent(source: str, counts: Map, given: str) -> str:
    if source == "published":
        return "not in the paper"
    return given or ("not asked" if np.isnan(counts).all() else NO_REPLY)
