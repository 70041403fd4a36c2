"""The names of the figures, and which of them a study has."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spatialrep.config.conditions import PAPER
from spatialrep.core import temperatures

if TYPE_CHECKING:
    import pandas as pd

FOLDER = "results/figures"
FORMATS = ("png", "pdf")

# Drawn once, for each condition, and for each task at each temperature of each condition.
OF_PEOPLE = ("fig1_grid", "fig3a_human_first_term", "fig6a_human_axis_ratings")
OF_CONDITIONS = ("stimuli", "contrasts")
TERM_SHARES = "fig2_term_shares"
OF_STATISTICS = ("effects", "yardsticks", "rating_by_angle")
OF_TASK = {
    "generation": ("fig3b_first_term", "fig3c_any_term", "correct", "first_term_minus_people"),
    "rating": ("fig4_congruence", "fig5_ratings", "fig6b_axis_ratings", "ratings_minus_people"),
    "next_word": ("term_probabilities",),
}


class TaskRun(NamedTuple):
    """A task that some model did, under a condition and at a temperature."""

    condition: str
    temperature: str
    task: str


def task_runs_in(trials: "pd.DataFrame") -> list[TaskRun]:
    distinct = trials[["condition", "temperature", "task"]].drop_duplicates().to_numpy()
    return [TaskRun(name, temperatures.label(degree), task) for name, degree, task in distinct]


def folder_of(condition: str) -> str:
    return "" if condition == PAPER else f"{condition}/"


def condition_of(folder: str) -> str:
    return folder.rstrip("/") or PAPER


def paths(name: str, folder: str = "", temperature: str | None = None) -> list[str]:
    stem = name if temperature is None else f"{name}_t{temperature}"
    return [f"{FOLDER}/{folder}{stem}.{suffix}" for suffix in FORMATS]


def name_of(path: Path) -> str:
    return re.sub(rf"_t({temperatures.PATTERN})$", "", path.stem)


def all_figures(task_runs: Iterable[TaskRun]) -> list[str]:
    wanted = [path for name in OF_PEOPLE + OF_CONDITIONS for path in paths(name)]
    for condition, temperature, task in task_runs:
        folder = folder_of(condition)
        wanted += [path for name in OF_STATISTICS for path in paths(name, folder)]
        if task == "generation":
            wanted += paths(TERM_SHARES, folder)
        for name in OF_TASK[task]:
            wanted += paths(name, folder, temperature)
    return list(dict.fromkeys(wanted))
