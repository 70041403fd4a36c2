"""Whether participants saw what their condition shows today."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import pandas as pd

from spatialrep.config.conditions import Condition
from spatialrep.core.trials import TRIAL
from spatialrep.sheets.sheet import MISSING, Sheet
from spatialrep.sources.participants.files import label, labels
from spatialrep.stimuli.digests import STIMULUS_DIGEST, stimulus_digest
from spatialrep.stimuli.prompts import list_trials

_WHICH_TRIAL = ["paraphrase", *TRIAL]
_OF_THE_STIMULUS = [
    "language",
    "scale_lowest",
    "scale_highest",
    "layout",
    "prompt",
    "system_prompt",
    STIMULUS_DIGEST,
]
# Only the experiment's rows and exported stimuli claim to be a condition's very trials.
_WRITTEN_BY_US = ({"condition", "run", "screen"}, {"condition", "prompt", "system_prompt"})


class Stimuli:
    """What the conditions show, worked out once for all of a baseline's files."""

    def __init__(self, conditions: Mapping[str, Condition]) -> None:
        self._conditions = conditions
        self._trials_of = cache(self._list_trials)

    def check_were_shown(self, answered: Sheet) -> None:
        """Refuse a row that differs from its condition's trial in anything that it saved."""
        cells = answered.cells
        if not any(columns.issubset(cells) for columns in _WRITTEN_BY_US):
            return
        names = ["condition", *_WHICH_TRIAL, *_OF_THE_STIMULUS]
        saved = pd.DataFrame({name: labels(cells, name).str.lstrip("'") for name in names})
        optional = ["paraphrase", *_OF_THE_STIMULUS]
        saved[optional] = saved[optional].replace(list(MISSING), "")
        saved["paraphrase"] = saved["paraphrase"].replace("", "0")
        saved["relation"] = saved["relation"].where(saved["task"] == "rating", "")
        defined = saved[saved["condition"].isin(self._conditions)].drop_duplicates()
        for row, trial in zip(defined.index, defined.to_dict("records"), strict=True):
            stated = [name for name in _OF_THE_STIMULUS if trial[name]]
            # Beside a prompt, an empty cell says that there was no system prompt.
            if trial["prompt"] and "system_prompt" in cells:
                stated.append("system_prompt")
            if difference := self._difference(trial, stated):
                name = trial["condition"]
                raise answered.mistake(
                    row,
                    f"this participant did not see what `{name}` shows now: {difference}. Restore "
                    f"`{name}`, and give its new version another name. Or rename the `condition` "
                    "in the files that were collected before the change",
                )

    def _difference(self, saved: dict[Any, str], stated: list[str]) -> str | None:
        trials = self._trials_of(saved["condition"])
        trial = trials.get(tuple(saved[name] for name in _WHICH_TRIAL))
        if trial is None:
            return "it has no trial with these objects, this relation, cell and paraphrase"
        now = trial | {"layout": trial["layout"] or "{}"}
        if saved[STIMULUS_DIGEST]:
            now[STIMULUS_DIGEST] = stimulus_digest(trial)
        for name in stated:
            if saved[name] != label(now[name]).lstrip("'"):
                what = "its text or picture" if name == STIMULUS_DIGEST else f"its `{name}`"
                return f"{what} has changed"
        return None

    def _list_trials(self, name: str) -> dict[tuple[str, ...], dict[str, Any]]:
        trials = list_trials({name: self._conditions[name]}, 1)
        return {tuple(label(trial[key]) for key in _WHICH_TRIAL): trial for trial in trials}
