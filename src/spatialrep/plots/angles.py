"""Ratings against the angle from a relation's axis, each model over people."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.core import grid, temperatures
from spatialrep.core.groups import each_group
from spatialrep.core.maps import Maps, by_baseline, offsets
from spatialrep.core.rating_scale import SCALE
from spatialrep.plots.labels import model_labels, title_in_condition
from spatialrep.plots.page import empty_page
from spatialrep.plots.panels import Panels, Style
from spatialrep.plots.style import RULE, styled

_PEOPLE: dict[str, tuple[str, Style]] = {
    HAYWARD_TARR: ("Hayward & Tarr's people", {"color": "0.45", "linestyle": "--", "linewidth": 1}),
    LOGAN_SADLER: ("Logan & Sadler's, rescaled", {"color": "0.78", "linewidth": 2.4}),
}
_MODEL_LINE: Style = {
    "linewidth": 1,
    "marker": ".",
    "markersize": 4,
    "markeredgewidth": 0,
    "dashes": False,
    "estimator": None,
    "legend": False,
}


def rating_by_angle(maps: Maps) -> pd.Series:
    """The mean over the four directions and over the cells at each angle."""
    along, aside = np.stack([offsets(direction, maps.size) for direction in grid.DIRECTIONS], 1)
    ratings = np.ravel([maps.array("mean_rating", direction) for direction in grid.DIRECTIONS])
    angles = np.degrees(np.arctan2(aside, along)).round(6).ravel()
    return pd.Series(ratings).groupby(angles).mean().dropna()


@styled()
def plot_rating_by_angle(maps: pd.DataFrame, baselines: pd.DataFrame) -> Figure:
    """A panel for each model and a line for each temperature, from the rows of one condition."""
    title = title_in_condition("Rating by angle from the axis", maps)
    maps = maps[(maps["measure"] == "mean_rating") & maps["relation"].isin(grid.DIRECTIONS)]
    if maps.empty:
        return empty_page(title)
    degrees = maps["temperature"].drop_duplicates().sort_values().map(temperatures.describe)
    palette = dict(zip(degrees, sns.color_palette("plasma", len(degrees)), strict=True))
    studies = by_baseline(baselines)
    people = [(rating_by_angle(studies[name]), style) for name, (_, style) in _PEOPLE.items()]
    labels = model_labels(maps)
    panels = Panels(
        title,
        "The mean of above, below, left and right. A statement is true under 90°. Outright errors "
        "that grow more frequent also average to a gradual fall: see the rating maps.",
        list(labels.values()),
        size=(1.85, 1.5),
        legends=[
            {name: {"color": colour, "linewidth": 1} for name, colour in palette.items()},
            dict(_PEOPLE.values()),
        ],
    )
    for model, axes in zip(labels, panels.axes, strict=True):
        axes.axvline(90, color=RULE, linewidth=0.5)
        for curve, style in people:
            axes.plot(curve, **style)
        curves = {
            temperatures.describe(key["temperature"]): rating_by_angle(Maps(rows))
            for key, rows in each_group(maps[maps["model"] == model])
        }
        if any(len(curve) for curve in curves.values()):
            sns.lineplot(curves, palette=palette, ax=axes, **_MODEL_LINE)
        axes.set(xlim=(-4, 184), xticks=(0, 90, 180), xlabel="Angle (degrees)")
        axes.set(ylim=(SCALE.lowest - 0.2, SCALE.highest + 0.2), ylabel="Mean rating")
        axes.set_yticks(np.linspace(SCALE.lowest, SCALE.highest, 3))
        axes.yaxis.label.set_visible(axes in panels.axes[::3])
    return panels.finish()
