"""The stimulus sheet: what a model is shown under each condition."""

import textwrap
from collections.abc import Mapping

from matplotlib.figure import Figure

from spatialrep.config.conditions import Condition
from spatialrep.core import grid
from spatialrep.plots.page import MARGIN, Box, Page
from spatialrep.plots.style import INK, MUTED, NOTE_POINTS, styled
from spatialrep.plots.wrapping import text_height
from spatialrep.stimuli import scenes
from spatialrep.stimuli.prompts import build_trial

_WIDTH, _INDENT, _IMAGE_SIDE = 6.6, 0.75, 1.7
_CHARACTERS_A_LINE = 98
_READOUTS = {"text": "", "probabilities": ", read out as next-token probabilities"}


@styled()
def plot_stimuli(conditions: Mapping[str, Condition]) -> Figure:
    page = Page(
        _WIDTH,
        "Stimuli",
        "One prompt of each task. The figure is in the top row, one column right of the reference.",
    )
    for name, condition in conditions.items():
        page.paragraph(name + _READOUTS[condition.readout], 9.5, INK)
        cell = grid.centre(condition.grid_size) + 1, condition.grid_size
        trials = [
            build_trial(condition, task, condition.rating_pairs[0], condition.relations[-1], cell)
            if task == "rating"
            else build_trial(condition, task, condition.generation_pairs[0], None, cell)
            for task in condition.templates
        ]
        if trials[0]["system_prompt"]:
            _write_prompt(page, "system", trials[0]["system_prompt"])
        if trials[0]["image"]:
            axes = page.axes(Box(MARGIN + _INDENT, page.filled, _IMAGE_SIDE, _IMAGE_SIDE))
            axes.imshow(scenes.open_image(trials[0]["image"]))
            axes.set_axis_off()
            page.filled += _IMAGE_SIDE + 0.08
        for trial in trials:
            _write_prompt(page, trial["task"], trial["prompt"])
        page.filled += 0.1
    return page.finish()


def _write_prompt(page: Page, label: str, prompt: str) -> None:
    text = "\n".join(textwrap.fill(line, _CHARACTERS_A_LINE) for line in prompt.splitlines())
    place = {"ha": "left", "va": "top"}
    page.text(MARGIN, page.filled, label, NOTE_POINTS, color=MUTED, **place)
    page.text(MARGIN + _INDENT, page.filled, text, NOTE_POINTS, family="DejaVu Sans Mono", **place)
    page.filled += text_height(text, NOTE_POINTS) + 0.1
