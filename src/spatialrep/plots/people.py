"""The scene, and how people describe and rate it."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Rectangle

from spatialrep.config.people import study_name
from spatialrep.core import grid
from spatialrep.core.layout import PAPER_LAYOUT
from spatialrep.core.people import People
from spatialrep.plots.labels import Label
from spatialrep.plots.map_grid import Panel, plot_map_grid
from spatialrep.plots.page import titled_page
from spatialrep.plots.scales import RATING, SHARE
from spatialrep.plots.style import RULE, styled

_EXAMPLE_CELL = (2, 3)
_ABSENT = "not in the baseline"


@styled()
def plot_grid() -> Figure:
    """Figure 1: the grid, with the reference object and one place of the figure object."""
    size, middle, side = PAPER_LAYOUT.size, PAPER_LAYOUT.centre, 3.6
    plot, room = titled_page(
        side,
        side,
        f"The {size} × {size} grid",
        f"The reference object (Ref) is always at [{middle},{middle}]. The figure object (Fig) "
        f"takes each of the other {len(PAPER_LAYOUT.cells)} cells in turn, "
        f"here [{_EXAMPLE_CELL[0]},{_EXAMPLE_CELL[1]}].",
    )
    ends, ticks, borders = (0.5, size + 0.5), range(1, size + 1), np.arange(size + 1) + 0.5
    axes = plot.add_subplot(xlim=ends, ylim=ends, xticks=ticks, yticks=ticks, aspect="equal")
    axes.set(xlabel="x (column)", ylabel="y (row)")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(True)
    axes.hlines(borders, *ends, RULE, linewidth=0.5)
    axes.vlines(borders, *ends, RULE, linewidth=0.5)
    objects = [((middle, middle), "Ref", "0.15", "white"), (_EXAMPLE_CELL, "Fig", "#7fcdbb", "k")]
    for (x, y), name, fill, ink in objects:
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill))
        axes.text(x, y, name, size=10, color=ink, ha="center", va="center")
    ConstrainedLayoutEngine(rect=room).execute(plot)
    return plot


def plot_human_first_term(people: People) -> Figure:
    """Figure 3a: people's first terms."""
    name, maps, _ = people.naming
    return plot_map_grid(
        [[Panel(maps.array("first_term", axis), maps.layout, _ABSENT) for axis in grid.AXES]],
        rows=[Label("")],
        columns=[Label(axis) for axis in grid.AXES],
        scale=SHARE,
        title=f"People's first spatial term ({study_name(name)})",
        subtitle="Share of replies whose first term is horizontal, or vertical, by the cell of "
        "the figure object.",
    )


def plot_human_axis_ratings(people: People) -> Figure:
    """Figure 6a: people's ratings."""
    name, maps, _ = people.axial
    return plot_map_grid(
        [[Panel(maps.axis_ratings(axis), maps.layout, _ABSENT) for axis in grid.AXES]],
        rows=[Label("")],
        columns=[Label(axis, " and ".join(pair)) for axis, pair in grid.AXES.items()],
        scale=RATING,
        title=f"People's ratings along each axis ({study_name(name)})",
        subtitle="Each half holds the relation that is true there. Neither is true on the line "
        "between the halves.",
        numbers=True,
    )
