"""What the Methods say of each condition: all of it, or how it differs from an earlier one."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from spatialrep.config.conditions import PAPER, Condition
from spatialrep.config.study import Study
from spatialrep.core.groups import each_group
from spatialrep.core.trials import TASKS
from spatialrep.report.methods.features import differences, features_of
from spatialrep.stimuli.prompts import build_prompts, example_trial

# The tasks that anyone did, by condition.
Tasks = Mapping[str, set[str]]


def tasks_by_condition(study: Study, trials: pd.DataFrame, participants: pd.DataFrame) -> Tasks:
    """Every condition that has replies or published maps, with its tasks that do."""
    tasks: dict[str, set[str]] = {}
    if any(model.source == "published" for model in study.models):
        tasks[PAPER] = set(TASKS)
    for replies in trials, participants:
        for key, rows in each_group(replies, ["condition"]):
            tasks.setdefault(key["condition"], set()).update(rows["task"].unique())
    return tasks


def designed_tasks(study: Study, tasks: Tasks) -> Tasks:
    """The same, as far as the study has their prompts. A file of replies may name others."""
    known = study.known_conditions
    designed = {name: tasks[name] & set(known[name].tasks) for name in tasks if name in known}
    return {name: of_condition for name, of_condition in designed.items() if of_condition}


def with_other_prompts(study: Study, trials: pd.DataFrame) -> pd.Series:
    """Whether each trial is from a file which shows that it was not asked as its condition says."""
    differs = pd.Series(False, trials.index)
    columns = ["prompt", "system_prompt"]
    from_files = trials.loc[trials["source"] == "replies", ["condition", *columns]]
    for key, rows in each_group(from_files, ["condition"]):
        name = key["condition"]
        sent = {column: _words_of(rows[column]) for column in columns}
        if name not in study.known_conditions or all(texts.empty for texts in sent.values()):
            continue
        designed = build_prompts({name: study.condition(name)}, repeats=1)
        for column, texts in sent.items():
            differs[texts.index[~texts.isin(_words_of(designed[column]))]] = True
    return differs


def _words_of(texts: pd.Series) -> pd.Series:
    """The texts that are known, without the white space that a spreadsheet may change."""
    return texts.dropna().str.replace(r"\s+", " ", regex=True).str.strip()


def about_conditions(study: Study, tasks: Tasks) -> dict[str, dict[str, Any] | None]:
    """Each condition by name; None for one whose prompts are not known."""
    described: dict[str, dict[str, Any] | None] = dict.fromkeys(tasks)
    earlier: dict[str, set[str]] = {}
    for name, own_tasks in designed_tasks(study, tasks).items():
        described[name] = _about(study.known_conditions, name, own_tasks, earlier)
        earlier[name] = own_tasks
    return described


def _about(
    known: Mapping[str, Condition], name: str, tasks: set[str], earlier: Tasks
) -> dict[str, Any]:
    """It is set against the most similar of the earlier conditions that have all of its tasks."""
    condition = known[name]
    features = features_of(condition, tasks)
    differing = {
        other: differences(condition, known[other], tasks)
        for other, others_tasks in earlier.items()
        if tasks <= others_tasks
    }
    nearest = min(differing, key=lambda other: len(differing[other]), default=None)
    if nearest is None:
        stated = [feature for feature in features.values() if not feature.goes_without_saying]
    else:
        stated = [features[feature] for feature in differing[nearest]]
    return {
        "trials": [f"{condition.count_stimuli(task):,} {task}" for task in sorted(tasks)],
        "nearest": nearest,
        "only_task": min(tasks) if nearest and tasks != earlier[nearest] else None,
        "differences": differing[nearest] if nearest else [],
        "sentences": [feature.sentence for feature in stated if feature.sentence],
    }


def prompts_of(study: Study, tasks: Tasks) -> dict[str, list[dict[str, Any]]]:
    """For each condition, a trial of each task in each wording."""
    return {
        name: list(_examples(study.known_conditions[name], own_tasks))
        for name, own_tasks in designed_tasks(study, tasks).items()
    }


def _examples(condition: Condition, tasks: set[str]) -> Iterator[dict[str, Any]]:
    for number, wording in enumerate(condition.wordings):
        for task in sorted(tasks.intersection(wording.tasks)):
            trial = example_trial(wording, task)
            yield {**trial, "of_wording": f" of wording {number}" if condition.paraphrases else ""}
