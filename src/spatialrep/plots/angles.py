"""Ratings against the angle from a relation's axis, each model over people."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.core import grid, temperatures
from spatialrep.core.groups import each_group
from spatialrep.core.maps import Maps, offsets
from spatialrep.plots.key import Style, draw_key
from spatialrep.plots.labels import title_in_condition
from spatialrep.plots.model_rows import model_labels
from spatialrep.plots.page import Box, Page, empty_page
from spatialrep.plots.style import RULE, styled

_PEOPLE: dict[str, tuple[str, Style]] = {
    HAYWARD_TARR: ("Hayward & Tarr's people", {"color": "0.45", "linestyle": "--", "linewidth": 1}),
    LOGAN_SADLER: ("Logan & Sadler's, rescaled", {"color": "0.78", "linewidth": 2.4}),
}
_WIDTH, _HEIGHT, _GAP, _AXIS_ROOM = 1.85, 1.35, 0.25, 0.4


def rating_by_angle(maps: Maps) -> pd.Series:
    """The mean over the four directions and over the cells at each angle."""
    along, aside = np.stack([offsets(direction, maps.size) for direction in grid.DIRECTIONS], 1)
    ratings = np.ravel([maps.array("mean_rating", direction) for direction in grid.DIRECTIONS])
    angles = np.degrees(np.arctan2(aside, along)).round(6).ravel()
    return pd.Series(ratings).groupby(angles).mean().dropna()


@styled()
def plot_rating_by_angle(maps: pd.DataFrame, baselines: Mapping[str, Maps]) -> Figure:
    """From the rows of one condition."""
    title = title_in_condition("Rating by angle from the axis", maps)
    maps = maps[(maps["measure"] == "mean_rating") & maps["relation"].isin(grid.DIRECTIONS)]
    if maps.empty:
        return empty_page(title)
    degrees = maps["temperature"].drop_duplicates().sort_values().map(temperatures.describe)
    colours = sns.color_palette("plasma", len(degrees))
    styles = {name: {"color": c, "linewidth": 1} for name, c in zip(degrees, colours, strict=True)}
    people = [(rating_by_angle(baselines[name]), style) for name, (_, style) in _PEOPLE.items()]
    labels = {model: label.wrapped(_WIDTH) for model, label in model_labels(maps).items()}
    per_line = min(3, len(labels))
    heading = max(label.height for label in labels.values()) + 0.03
    page = Page(
        _AXIS_ROOM + per_line * (_WIDTH + _GAP) - _GAP / 2,
        title,
        "The mean of above, below, left and right. A statement is true under 90°. Outright errors "
        "that grow more frequent also average to a gradual fall: see the rating maps.",
    )
    line_height = heading + _HEIGHT + _AXIS_ROOM + 0.08
    for index, (model, label) in enumerate(labels.items()):
        line, column = divmod(index, per_line)
        left = page.left + _AXIS_ROOM + column * (_WIDTH + _GAP)
        box = Box(left, page.filled + line * line_height + heading, _WIDTH, _HEIGHT)
        page.label(box.centre[0], box.top - label.height - 0.03, label, "center")
        axes = page.axes(box)
        axes.axvline(90, color=RULE, linewidth=0.5)
        for curve, style in people:
            axes.plot(curve, **style)
        for key, rows in each_group(maps[maps["model"] == model]):
            style = styles[temperatures.describe(key["temperature"])]
            axes.plot(rating_by_angle(Maps(rows)), marker=".", markersize=2.5, **style)
        axes.set(xlim=(-4, 184), xticks=(0, 90, 180), ylim=(0.8, 7.2), yticks=(1, 4, 7))
        axes.set(xlabel="Angle (degrees)", ylabel="" if column else "Mean rating")
        sns.despine(ax=axes)
    page.filled += math.ceil(len(labels) / per_line) * line_height
    draw_key(page, styles | dict(_PEOPLE.values()))
    return page.finish()
