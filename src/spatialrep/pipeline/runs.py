"""Which tasks were done under which conditions and temperatures. That decides the figures."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spatialrep.config.conditions import PAPER
from spatialrep.core import temperatures

if TYPE_CHECKING:  # the Snakefile imports this module, and needs no pandas
    import pandas as pd

FIGURES = Path("results/figures")
_FIGURE = re.compile(
    rf"(?:{{folder}})?(?P<name>.+?)(?:_t(?P<temperature>{temperatures.PATTERN}|{{temperature}}))?"
)


class Run(NamedTuple):
    """A task that some model did at a temperature, under the condition that has this `folder`.

    Besides the two tasks, `next_word` and `paraphrases` count, having figures of their own.
    """

    folder: str
    temperature: str
    task: str


def run_of(condition: str, temperature: float | None, task: str) -> Run:
    """The paper's figures lie in no folder of their own."""
    return Run("" if condition == PAPER else f"{condition}/", temperatures.label(temperature), task)


def write_runs(replies: "pd.DataFrame", path: str) -> None:
    """Note what a table of replies holds, so that planning need not read it."""
    is_reworded = replies.groupby("condition")["paraphrase"].transform("nunique") > 1
    found = replies[["condition", "temperature", "task"]]
    tables = found, found[is_reworded].assign(task="paraphrases")
    runs = [run_of(*row) for table in tables for row in table.drop_duplicates().to_numpy()]
    Path(path).write_text(json.dumps(runs))


def read_runs(paths: Iterable[str]) -> list[Run]:
    """What `write_runs` noted."""
    return [Run(*run) for path in paths for run in json.loads(Path(path).read_text())]


def figure_files(
    patterns: Iterable[str], runs: Iterable[Run], task: str | None = None
) -> list[str]:
    """The PNG and PDF of each pattern, filled in for every run or for those of a task."""
    chosen = [run._asdict() for run in runs if task in (None, run.task)]
    names = dict.fromkeys(pattern.format(**run) for pattern in patterns for run in chosen)
    return [f"{FIGURES}/{name}.{suffix}" for name in names for suffix in ("png", "pdf")]


class FigureName(NamedTuple):
    """What a figure's path says. One that covers every temperature has None."""

    name: str
    condition: str
    temperature: str | None


def figure_at(path: str) -> FigureName:
    """Read a path that `figure_files` made."""
    folder, parts = Path(path).relative_to(FIGURES).parent.name, _FIGURE.fullmatch(Path(path).stem)
    assert parts
    return FigureName(parts["name"], folder or PAPER, parts["temperature"])
