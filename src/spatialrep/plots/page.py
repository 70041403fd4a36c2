"""A plot's page: its title, and room under it for what the plot shows. Sizes are in inches."""

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from spatialrep.plots.style import INK, LABEL_POINTS, MUTED, TITLE_POINTS
from spatialrep.plots.wrapping import text_height, wrap

MARGIN = 0.18
LEAST_WIDTH = 4.3

# Left, bottom, width and height, as shares of the page.
Room = tuple[float, float, float, float]


def titled_page(width: float, height: float, title: str, subtitle: str) -> tuple[Figure, Room]:
    """A page that fits content of this size under its title, and where that content goes."""
    line_width = max(width, LEAST_WIDTH)
    title = wrap(title, line_width, TITLE_POINTS)
    subtitle = wrap(subtitle, line_width, LABEL_POINTS)
    subtitle_top = MARGIN + height + 0.14 + text_height(subtitle, LABEL_POINTS)
    title_top = subtitle_top + 0.04 + text_height(title, TITLE_POINTS)
    across, up = line_width + 2 * MARGIN, title_top + MARGIN
    plot = Figure((across, up))
    FigureCanvasAgg(plot)  # one canvas measures and draws, so each text is measured once
    left = MARGIN / across
    plot.text(left, title_top / up, title, size=TITLE_POINTS, color=INK, va="top")
    plot.text(left, subtitle_top / up, subtitle, color=MUTED, va="top")
    return plot, ((1 - width / across) / 2, MARGIN / up, width / across, height / up)


def drawing_page(width: float, height: float, title: str, subtitle: str) -> tuple[Figure, Axes]:
    """A page with one bare Axes in inches: x runs from 0 to `width`, and y from 0 to `-height`."""
    plot, room = titled_page(width, height, title, subtitle)
    axes = plot.add_axes(room, xlim=(0, width), ylim=(-height, 0))
    axes.set_axis_off()
    return plot, axes
