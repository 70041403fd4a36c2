"""The scene, and how people describe and rate it."""

import pandas as pd
from matplotlib.figure import Figure

from spatialrep.core import grid
from spatialrep.core.maps import Maps
from spatialrep.plots import heat_map
from spatialrep.plots.labels import Label
from spatialrep.plots.map_grid import Panel, plot_map_grid
from spatialrep.plots.page import Box, Page
from spatialrep.plots.scales import RATING, SHARE
from spatialrep.plots.style import LABEL_POINTS, MUTED, RULE, styled

_EXAMPLE_CELL = (2, 3)
_ABSENT = "not in the baseline"


@styled()
def plot_grid() -> Figure:
    """Figure 1: the grid, with the reference object and one place of the figure object."""
    size, middle, side = grid.PAPER_SIZE, grid.centre(), 3.2
    page = Page(
        side,
        f"The {size} × {size} grid",
        f"The reference object (Ref) is always at [{middle},{middle}]. The figure object (Fig) "
        f"takes each of the other {len(grid.cells())} cells in turn, "
        f"here [{_EXAMPLE_CELL[0]},{_EXAMPLE_CELL[1]}].",
    )
    box = Box(page.left, page.filled, side, side)
    for cell in grid.cells():
        heat_map.draw_frame(page, heat_map.cell_box(box, size, *cell), RULE)
    objects = [((middle, middle), "Ref", "0.15", "white"), (_EXAMPLE_CELL, "Fig", "#7fcdbb", "k")]
    for cell, name, fill, ink in objects:
        place = heat_map.cell_box(box, size, *cell)
        heat_map.draw_frame(page, place, MUTED, fill)
        page.text(*place.centre, name, 10, color=ink)
    heat_map.draw_frame(page, box)
    heat_map.number_columns(page, box, size)
    heat_map.number_rows(page, box, size)
    page.text(box.centre[0], box.bottom + 0.28, "x (column)", LABEL_POINTS)
    page.text(box.left - 0.28, box.centre[1], "y (row)", LABEL_POINTS, rotation=90)
    page.filled = box.bottom + 0.34
    return page.finish()


def plot_human_first_term(baseline: pd.DataFrame) -> Figure:
    """Figure 3a."""
    maps = Maps(baseline)
    return plot_map_grid(
        [[Panel(maps.array("first_term", axis), _ABSENT) for axis in grid.AXES]],
        rows=[Label("")],
        columns=[Label(axis) for axis in grid.AXES],
        scale=SHARE,
        title="People's first spatial term",
        subtitle="Share of replies whose first term is horizontal, or vertical, by the cell of "
        "the figure object.",
    )


def plot_human_axis_ratings(baseline: pd.DataFrame) -> Figure:
    """Figure 6a."""
    maps = Maps(baseline)
    return plot_map_grid(
        [[Panel(maps.axis_ratings(axis), _ABSENT) for axis in grid.AXES]],
        rows=[Label("")],
        columns=[Label(axis, " and ".join(pair)) for axis, pair in grid.AXES.items()],
        scale=RATING,
        title="People's ratings along each axis",
        subtitle="Each half holds the relation that is true there. Neither is true on the line "
        "between the halves.",
        numbers=True,
    )
