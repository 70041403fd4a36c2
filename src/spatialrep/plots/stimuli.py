"""The stimulus sheet: what a model is shown under each condition."""

import textwrap
from collections.abc import Iterator, Mapping

import matplotlib
from matplotlib.figure import Figure
from PIL.Image import Image

from spatialrep.config.conditions import Condition
from spatialrep.plots.lettering import add_fonts_for, beyond_dejavu
from spatialrep.plots.page import drawing_page
from spatialrep.plots.style import INK, MUTED, NOTE_POINTS, styled
from spatialrep.plots.wrapping import text_height, wrap
from spatialrep.stimuli.images import open_image
from spatialrep.stimuli.prompts import build_trial

_WIDTH, _INDENT, _IMAGE_SIDE = 6.6, 0.75, 1.7
_CHARACTERS_A_LINE = 98
_TYPEWRITER = ("DejaVu Sans Mono",)
_HEADING_HEIGHT = 0.22
_READOUTS = {"text": "", "probabilities": ", read out as next-token probabilities"}


@styled()
def plot_stimuli(conditions: Mapping[str, Condition]) -> Figure | None:
    """A prompt of each task in each wording, with any system prompt and image."""
    if not conditions:
        return None
    sections = {
        _heading(name, condition, number): list(_examples(wording))
        for name, condition in conditions.items()
        for number, wording in enumerate(condition.wordings)
    }
    plot, axes = drawing_page(
        _WIDTH,
        sum(_HEADING_HEIGHT + sum(_height(s) for _, s in each) for each in sections.values()),
        "Stimuli",
        "One prompt of each task, with the figure near the middle of the top row.",
    )
    top = 0.0
    for heading, examples in sections.items():
        add_fonts_for(heading)
        axes.text(0, top, heading, size=9.5, color=INK, va="top")
        top -= _HEADING_HEIGHT
        for label, shown in examples:
            axes.text(0, top, label, size=NOTE_POINTS, color=MUTED, va="top")
            if isinstance(shown, str):
                fonts = [*_TYPEWRITER, *matplotlib.rcParams["font.family"]]
                axes.text(_INDENT, top, shown, size=NOTE_POINTS, family=fonts, va="top")
            else:
                width, height = (_IMAGE_SIDE * side / max(shown.size) for side in shown.size)
                extent = (_INDENT, _INDENT + width, top - height, top)
                axes.imshow(shown, extent=extent, aspect="auto")
            top -= _height(shown)
    return plot


def _heading(name: str, condition: Condition, paraphrase: int) -> str:
    number = f", paraphrase {paraphrase}" * (len(condition.wordings) > 1)
    return name + number + _READOUTS[condition.readout]


def _examples(condition: Condition) -> Iterator[tuple[str, str | Image]]:
    cell = condition.geometry.example
    trials = [
        build_trial(condition, task, condition.rating_pairs[0], condition.relations[-1], cell)
        if task == "rating"
        else build_trial(condition, task, condition.generation_pairs[0], None, cell)
        for task in condition.templates
    ]
    if trials[0]["system_prompt"]:
        yield "system", _filled(trials[0]["system_prompt"])
    if trials[0]["image"]:
        yield "image", open_image(trials[0]["image"])
    for trial in trials:
        yield trial["task"], _filled(trial["prompt"])


def _filled(prompt: str) -> str:
    add_fonts_for(prompt)
    lines = prompt.splitlines()
    if not beyond_dejavu(prompt):
        return "\n".join(textwrap.fill(line, _CHARACTERS_A_LINE) for line in lines)
    # Letters from other fonts differ in width, so they cannot be counted.
    return "\n".join(wrap(line, _WIDTH - _INDENT, NOTE_POINTS, _TYPEWRITER) for line in lines)


def _height(shown: str | Image) -> float:
    return 0.14 + (text_height(shown, NOTE_POINTS) if isinstance(shown, str) else _IMAGE_SIDE)
