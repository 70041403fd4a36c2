"""The scenes, and how people describe and rate them."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.transforms import Affine2D

from spatialrep.config.conditions import PAPER
from spatialrep.core import grid
from spatialrep.core.layout import PAPER_LAYOUT, Layout
from spatialrep.core.maps import Scene
from spatialrep.core.people import People, StudyOfPeople
from spatialrep.plots.heat_map import reference_mark
from spatialrep.plots.labels import Label, people_label
from spatialrep.plots.map_grid import MapGrid, Panel
from spatialrep.plots.page import titled_page
from spatialrep.plots.scales import RATING, SHARE
from spatialrep.plots.style import LABEL_POINTS, RULE, styled
from spatialrep.plots.wrapping import wrap

_EXAMPLE_CELL = (2, 3)  # the paper's
_ABSENT = "not in the baseline"


@styled()
def plot_grid(scenes: Iterable[Scene]) -> Figure | None:
    """Figure 1: each layout of the study, with one place of the figure object."""
    names: dict[Layout, list[str]] = {}
    for name, layout in dict.fromkeys(scenes):
        names.setdefault(layout, []).append(name or PAPER)
    if not names:
        return None
    across = min(3, len(names))
    down, side = -(-len(names) // across), 3.6 if across == 1 else 2.6
    plot, room = titled_page(
        across * side,
        down * (side + 0.2),
        "The grid" if across == 1 else "The layouts",
        "The figure object (Fig) takes each free cell in turn. The reference object (Ref) stays "
        "where it is."
        + " An arrowhead shows where its top points."
        * any(n.is_turned for n in names),
    )
    for index, (layout, own) in enumerate(names.items(), 1):
        _draw_layout(axes := plot.add_subplot(down, across, index), layout)
        heading = own[0] + (f" and {len(own) - 1} more" if own[1:] else "")
        axes.set_title(wrap(heading * (across > 1), side, LABEL_POINTS), size=LABEL_POINTS)
    ConstrainedLayoutEngine(rect=room).execute(plot)
    return plot


def _draw_layout(axes: Axes, layout: Layout) -> None:
    size = layout.size
    ends, ticks, borders = (
        (0.5, size + 0.5),
        range(1, size + 1, 1 + size // 13),
        np.arange(size + 1),
    )
    axes.set(xlim=ends, ylim=ends, xticks=ticks, yticks=ticks, aspect="equal")
    axes.set(xlabel="x (column)", ylabel="y (row)")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(True)
    axes.hlines(borders + 0.5, *ends, RULE, linewidth=0.5)
    axes.vlines(borders + 0.5, *ends, RULE, linewidth=0.5)
    objects = [(cell, "Ref" * (not layout.is_turned), "0.15", "white") for cell in layout.reference]
    objects += [(cell, name, "0.85", "k") for name, cell in layout.others]
    objects += [
        (_EXAMPLE_CELL if _EXAMPLE_CELL in layout.cells else layout.example, "Fig", "#7fcdbb", "k")
    ]
    for (x, y), name, fill, ink in objects:
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill))
        points = min(8, 56 / size)
        axes.text(x, y, wrap(name, 0.6, points), size=points, color=ink, ha="center", va="center")
    for x, y in layout.reference if layout.is_turned else ():
        mark = reference_mark(layout).transformed(Affine2D().translate(x, y))
        axes.add_patch(PathPatch(mark, facecolor="white", linewidth=0, zorder=3))


def plot_human_first_term(people: People) -> MapGrid:
    """Figure 3a: people's first terms."""
    studies = _shown(people, "first_term")
    return MapGrid(
        [
            [
                Panel(each.maps.array("first_term", axis), each.maps.layout, _ABSENT)
                for each in studies
            ]
            for axis in grid.AXES
        ],
        [Label(axis) for axis in grid.AXES],
        list(map(people_label, studies)),
        SHARE,
        "People's first spatial term",
        "Share of replies whose first term is horizontal, or vertical, by the figure's cell.",
    )


def plot_human_axis_ratings(people: People) -> MapGrid:
    """Figure 6a: people's ratings."""
    studies = _shown(people, "mean_rating")
    return MapGrid(
        [
            [Panel(each.maps.axis_ratings(axis), each.maps.layout, _ABSENT) for each in studies]
            for axis in grid.AXES
        ],
        [Label(axis, " and ".join(pair)) for axis, pair in grid.AXES.items()],
        list(map(people_label, studies)),
        RATING,
        "People's ratings along each axis",
        "Each half holds the relation that is true there for the viewer. Neither is true on the "
        "line between the halves.",
        numbers=len(studies) <= 2 and all(each.maps.layout.size <= 9 for each in studies),
    )


def _shown(people: People, measure: str) -> list[StudyOfPeople]:
    """Those who stand for people under the paper's prompts, and under each condition of theirs."""
    scenes = [
        Scene(PAPER, PAPER_LAYOUT),
        *(each.maps.scene for each in people.studies if each.condition),
    ]
    found = (people.together(scene, measure, grid.AXES) for scene in scenes)
    return list({people_label(study): study for study in found if study}.values())
