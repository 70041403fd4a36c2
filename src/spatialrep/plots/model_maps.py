"""Every model's maps side by side. Each plot takes the rows of one temperature and condition."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from spatialrep.config.people import study_name
from spatialrep.core import grid
from spatialrep.core.groups import GROUP, each_group
from spatialrep.core.maps import Map, Maps
from spatialrep.core.people import People, StudyOfPeople
from spatialrep.plots.labels import (
    NO_REPLY,
    Label,
    model_label,
    source_note,
    title_at_temperature,
)
from spatialrep.plots.map_grid import Panel, plot_map_grid
from spatialrep.plots.page import empty_page
from spatialrep.plots.scales import (
    PROBABILITY,
    RATING,
    RATING_DIFFERENCE,
    SHARE,
    SHARE_DIFFERENCE,
    Scale,
)

Views = Mapping[Label, Callable[[Maps], Map]]


def plot_first_term(maps: pd.DataFrame, people: People) -> Figure:
    """Figure 3b: how often a valid reply starts with a term of each axis."""
    return _plot_models(
        maps,
        {Label(axis): _view("first_term", axis) for axis in grid.AXES},
        SHARE,
        "First spatial term",
        "Share of all replies that are valid and whose first term is horizontal, or vertical, "
        "by the cell of the figure object.",
        people.naming,
    )


def plot_any_term(maps: pd.DataFrame, people: People) -> Figure:
    """Figure 3c: how often a reply holds a term of each axis."""
    return _plot_models(
        maps,
        {Label(axis): _view("any_term", axis) for axis in grid.AXES},
        SHARE,
        "Any spatial term",
        "Share of all replies with a horizontal, or vertical, term anywhere in the answer, "
        "by the cell of the figure object.",
        people.naming,
    )


def plot_ratings(maps: pd.DataFrame, people: People) -> Figure:
    """Figure 5, for whichever relations were rated."""
    return _plot_models(
        maps,
        {Label(name): _view("mean_rating", name) for name in _rated_relations(maps)},
        RATING,
        "Ratings",
        "How appropriate each relation is rated, by the cell of the figure object.",
        people.rating,
    )


def plot_axis_ratings(maps: pd.DataFrame, people: People) -> Figure:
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
        people.axial,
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


def plot_first_term_minus_people(maps: pd.DataFrame, people: People) -> Figure:
    """Each model's first terms minus people's."""
    return _plot_models(
        maps,
        {Label(axis): _difference("first_term", axis, people.naming.maps) for axis in grid.AXES},
        SHARE_DIFFERENCE,
        "First spatial term, model minus people,",
        "Red where a model names that axis first more often than "
        f"{study_name(people.naming.name)}'s people.",
        why_empty="nothing to compare",
    )


def plot_ratings_minus_people(maps: pd.DataFrame, people: People) -> Figure:
    """Each model's ratings minus people's."""
    return _plot_models(
        maps,
        {
            Label(name): _difference("mean_rating", name, people.rating.maps)
            for name in _rated_relations(maps)
        },
        RATING_DIFFERENCE,
        "Ratings, model minus people,",
        f"Red where a model rates higher than {study_name(people.rating.name)}'s people, whose "
        "ratings are put on the models' scale.",
        why_empty="nothing to compare",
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
    people: StudyOfPeople | None = None,
    why_empty: str = "",
) -> Figure:
    title = title_at_temperature(subject, maps)
    columns, shown, left_out = [], [], []
    for key, rows in each_group(maps):
        group = Maps(rows)
        whys = [
            _why_absent(key["source"], view(group.counts()), why_empty) for view in views.values()
        ]
        panels = [
            Panel(view(group), group.layout, why)
            for view, why in zip(views.values(), whys, strict=True)
        ]
        if key["source"] == "published" and all(panel.is_absent for panel in panels):
            left_out.append(key)
        else:
            shown.append(key)
            columns.append((model_label(key["model"], key["source"]), panels))
    note = source_note(pd.DataFrame(shown, columns=GROUP), pd.DataFrame(left_out))
    if not columns:
        return empty_page(title, note)
    if people and people.maps.layout == group.layout:
        panels = [
            Panel(view(people.maps), group.layout, "people have no such map")
            for view in views.values()
        ]
        if not all(panel.is_absent for panel in panels):
            columns.append((Label("People", study_name(people.name)), panels))
    labels, panels_by_column = zip(*columns, strict=True)
    return plot_map_grid(
        list(zip(*panels_by_column, strict=True)),
        rows=list(views),
        columns=labels,
        scale=scale,
        title=title,
        subtitle=subtitle + note,
    )


def _why_absent(source: str, counts: Map, given: str) -> str:
    if source == "published":
        return "not in the paper"
    return given or ("not asked" if np.isnan(counts).all() else NO_REPLY)
