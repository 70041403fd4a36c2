"""What follows where the coder could not read a group's replies. Each function takes coding.csv."""

import logging

import pandas as pd

from spatialrep.core import temperatures
from spatialrep.core.groups import GROUP, Row

log = logging.getLogger(__name__)

MEASURES = {
    "generation": ("first_term", "any_term", "correct", "term_probability"),
    "rating": ("mean_rating",),
}


def doubted_tasks(coding: pd.DataFrame) -> list[Row]:
    """The rows of the coding table in which over half of the codes are doubtful and unreviewed."""
    return [dict(row) for _, row in coding[coding["doubtful"] > coding["n"] / 2].iterrows()]


def testable_maps(
    maps: pd.DataFrame, by_paraphrase: pd.DataFrame, coding: pd.DataFrame
) -> pd.DataFrame:
    """The pooled maps and those of each paraphrase, as the tests take them."""
    joined = maps if by_paraphrase.empty else pd.concat([maps, by_paraphrase], ignore_index=True)
    return without_doubted(joined, coding)


def without_doubted(maps: pd.DataFrame, coding: pd.DataFrame) -> pd.DataFrame:
    """The maps, emptied where a task's codes are mostly doubtful, so that they get no verdict."""
    doubted = {
        (*_group(*(task[name] for name in GROUP)), measure)
        for task in doubted_tasks(coding)
        for measure in MEASURES[task["task"]]
    }
    rows = maps[[*GROUP, "measure"]].to_numpy()
    is_doubted = [(*_group(*group), measure) in doubted for *group, measure in rows]
    return maps.assign(value=maps["value"].mask(pd.Series(is_doubted, maps.index, bool)))


def _group(model: str, temperature: float, condition: str, source: str) -> tuple[str, ...]:
    return model, temperatures.label(temperature), condition, source


def describe_doubt(task: Row) -> str:
    """Tell the user why a task has no verdicts, given its row of the coding table."""
    return (
        f"At {temperatures.describe(task['temperature'])}, {task['doubtful']:,} of {task['n']:,} "
        f"{task['task']} codes are doubtful and unreviewed, so that task's verdicts are not "
        "testable. Review the codes, or add the replies' words to a lexicon."
    )


def warn_of_doubts(coding: pd.DataFrame) -> None:
    """Log a warning for each task with mostly doubtful codes."""
    for task in doubted_tasks(coding):
        log.warning("WARNING: %s (%s): %s", task["model"], task["condition"], describe_doubt(task))
