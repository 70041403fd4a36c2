"""Bar plots with a row for each model. The bars lie flat so that long names stay level."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spatialrep import temperatures
from spatialrep.groups import each_group
from spatialrep.plots.heat_map import draw_frame
from spatialrep.plots.labels import (
    NO_REPLY,
    Label,
    model_label,
    title_at_temperature,
    title_in_condition,
)
from spatialrep.plots.page import MARGIN, Box, Page, empty_page
from spatialrep.plots.scales import RATING
from spatialrep.plots.style import INK, LABEL_POINTS, MUTED, NOTE_POINTS, styled
from spatialrep.plots.wrapping import text_width

# Dark, middle and light, so that they also differ in grey.
_BLUE, _ORANGE = sns.color_palette("colorblind").as_hex()[:2]
_TERM_COLOURS = {"horizontal": _ORANGE, "vertical": _BLUE, "invalid": "0.87"}
_CONGRUENCE_COLOURS = {"congruent": _BLUE, "incongruent": _ORANGE}

_NAME_WIDTH = 1.9
_NAME_GAP = 0.1
_PANEL_GAP = 0.3
_AXIS_ROOM = 0.42
_TALLEST_STACKED_PANEL = 4.0
_NARROWEST_NUMBERED_BAR = 0.17


@styled()
def plot_term_shares(validity: pd.DataFrame) -> Figure:
    """Figure 2, from the rows of one condition: a panel for each temperature."""
    title = title_in_condition("Kinds of first spatial term", validity)
    if validity.empty:
        return empty_page(title)
    models = validity.drop_duplicates("model")[["model", "source"]]
    names = _ModelNames(models, least_row_height=0.3)
    panels = list(each_group(validity.sort_values("temperature"), ["temperature"]))
    lines = math.ceil(len(panels) / 3) if names.height <= _TALLEST_STACKED_PANEL else 1
    per_line = math.ceil(len(panels) / lines)
    width = min(max(5.4 / per_line, 1.4), 3.4)

    page = Page(
        names.width + per_line * (width + _PANEL_GAP) - _PANEL_GAP / 2,
        title,
        "Replies that are valid and start with a horizontal or a vertical term, and all others.",
    )
    for start in range(0, len(panels), per_line):
        line = panels[start : start + per_line]
        headings = [Label(temperatures.describe(k["temperature"])).wrapped(width) for k, _ in line]
        top = page.filled + max(heading.height for heading in headings) + 0.03
        names.draw(page, top)
        for column, (_, rows) in enumerate(line):
            left = page.left + names.width + column * (width + _PANEL_GAP)
            box = Box(left, top, width, names.height)
            page.label(box.centre[0], page.filled, headings[column], "center")
            _draw_shares(page.axes(box), models, rows, width)
        page.filled = top + names.height + _AXIS_ROOM + 0.1
    _draw_key(page, _TERM_COLOURS)
    return page.finish()


@styled()
def plot_congruence(congruence: pd.DataFrame) -> Figure:
    """Figure 4, from the rows of one temperature and condition."""
    title = title_at_temperature("Congruent and incongruent ratings", congruence)
    if congruence.empty:
        return empty_page(title)
    names = _ModelNames(congruence, least_row_height=0.42)
    width, numbers_width = 3.6, 0.8
    page = Page(
        names.width + width + numbers_width,
        title,
        "A relation's mean rating where it is true (congruent) and where another relation is true "
        "(incongruent), ± one standard error of the mean.",
    )
    box = Box(page.left + names.width, page.filled, width, names.height)
    names.draw(page, box.top)
    _draw_ratings(page.axes(box), congruence)
    page.filled = box.bottom + _AXIS_ROOM + 0.1
    _draw_key(page, _CONGRUENCE_COLOURS)
    return page.finish()


class _ModelNames:
    """The column of names beside the bars, which sets the height of their rows."""

    def __init__(self, models: pd.DataFrame, least_row_height: float) -> None:
        self._labels = [
            model_label(model, source).wrapped(_NAME_WIDTH)
            for model, source in zip(models["model"], models["source"], strict=True)
        ]
        self._row_height = max(least_row_height, *(label.height + 0.08 for label in self._labels))
        self.width = max(label.width for label in self._labels) + _NAME_GAP
        self.height = self._row_height * len(self._labels)

    def draw(self, page: Page, top: float) -> None:
        for row, label in enumerate(self._labels):
            label_top = top + (row + 0.5) * self._row_height - label.height / 2
            page.label(page.left + self.width - _NAME_GAP, label_top, label, "right")


def _draw_shares(axes: Axes, models: pd.DataFrame, rows: pd.DataFrame, width: float) -> None:
    shares = rows.set_index("model").reindex(models["model"])[["horizontal", "vertical"]]
    percents = 100 * shares.astype(float).reset_index(drop=True).dropna()
    percents["invalid"] = (100 - percents.sum(axis="columns")).clip(lower=0)
    starts = percents.cumsum(axis="columns") - percents
    for kind, colour in _TERM_COLOURS.items():
        axes.barh(percents.index, percents[kind], left=starts[kind], height=0.7, color=colour)
        ink = "white" if colour == _BLUE else "black"
        for row, percent, start in zip(percents.index, percents[kind], starts[kind], strict=True):
            if percent / 100 * width >= _NARROWEST_NUMBERED_BAR:
                _write(axes, start + percent / 2, row, f"{percent:.0f}", ha="center", color=ink)
    for row, (model, source) in enumerate(models.itertuples(index=False)):
        if row not in percents.index:
            was_run = model in set(rows["model"])
            _write(axes, 3, row, _why_no_bar(source, was_run), color=MUTED)
    _finish_axes(axes, len(models), range(0, 101, 25), "Replies (%)")


def _draw_ratings(axes: Axes, congruence: pd.DataFrame) -> None:
    lowest, highest = RATING.ticks[0], RATING.ticks[-1]
    table = congruence.reset_index(drop=True)
    for offset, (kind, colour) in zip((-0.19, 0.19), _CONGRUENCE_COLOURS.items(), strict=True):
        means = table[f"{kind}_mean"].astype(float).dropna()
        errors = table[f"{kind}_sem"].astype(float)[means.index]
        places = means.index.to_numpy() + offset
        axes.barh(places, means - lowest, left=lowest, height=0.36, color=colour)
        axes.errorbar(means, places, xerr=errors, fmt="none", ecolor=INK, elinewidth=0.8, capsize=2)
        for place, mean, error in zip(places, means, errors, strict=True):
            number = f"{mean:.2f}" if math.isnan(error) else f"{mean:.2f} ± {error:.2f}"
            _write(axes, highest + 0.2, place, number)
    has_no_bar = table[["congruent_mean", "incongruent_mean"]].isna().all(axis="columns")
    for row in table.index[has_no_bar]:
        _write(axes, lowest + 0.1, row, _why_no_bar(table["source"][row]), color=MUTED)
    _finish_axes(axes, len(table), RATING.ticks, RATING.label)


def _why_no_bar(source: str, was_run: bool = True) -> str:
    # The paper may print the bar itself, but these are computed from its maps.
    if source == "published":
        return "no map in the paper"
    return NO_REPLY if was_run else "not run"


def _write(axes: Axes, x: float, row: float, text: str, **style: Any) -> None:
    axes.text(x, row, text, size=NOTE_POINTS, va="center_baseline", **style)


def _finish_axes(axes: Axes, rows: int, ticks: Sequence[float], label: str) -> None:
    axes.set(xticks=ticks, xlim=(ticks[0], ticks[-1]), xlabel=label, ylim=(rows - 0.5, -0.5))
    axes.yaxis.set_visible(False)
    sns.despine(ax=axes)


def _draw_key(page: Page, colours: Mapping[str, str]) -> None:
    widths = [text_width(name, LABEL_POINTS) + 0.45 for name in colours]
    left = max(MARGIN, (page.width - sum(widths)) / 2)
    for (name, colour), width in zip(colours.items(), widths, strict=True):
        swatch = Box(left, page.filled, 0.14, 0.14)
        draw_frame(page, swatch, colour, colour)
        page.text(swatch.right + 0.07, swatch.centre[1], name, LABEL_POINTS, ha="left")
        left += width
    page.filled += 0.14
