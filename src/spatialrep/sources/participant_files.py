"""One file of participants' rows, as this project's experiment or another tool saves it."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pandas as pd

from spatialrep.config.people import Baseline
from spatialrep.core.errors import InputError
from spatialrep.core.trials import TASKS
from spatialrep.sheets.reading import MissingColumn, column_name, read_sheet
from spatialrep.sheets.records import holds_records, read_records
from spatialrep.sheets.sheet import MISSING, Sheet, plain
from spatialrep.sources.reply_files import REQUIRED

TRIAL, CHECK, OTHER = "trial", "check", "other"
_NUMBER = re.compile(r"[-+]?\d+([.,]\d*)?")
_NO_TRIAL = re.compile(r"practi[cs]e|training|instruction|consent|fixation|attention|catch|check")
_SAYS_WHAT_A_ROW_IS = ("kind", "task", "phase", "block", "display", "test_part")
_COUNTS_FROM_0 = re.compile(r"button-response|survey-likert")


def read_file(path: Path, baseline: Baseline) -> Sheet:
    """Every row, with the columns that `columns` maps under our names."""
    ours = {column_name(theirs): name for name, theirs in baseline.columns.items()}
    required = [name for name in (*REQUIRED, "participant") if name not in baseline.columns]
    try:
        sheet = (read_records if holds_records(path) else read_sheet)(path, [*required, *ours])
    except MissingColumn as error:
        advice = "Where yours has another name, give the baseline `columns: {reply: response}`."
        raise InputError(f"{error} {advice}") from None
    replaced = [name for name in baseline.columns if name in sheet.cells and name not in ours]
    cells = sheet.cells.drop(columns=replaced).rename(columns=ours)
    answers = pd.Series([*map(_only_answer, cells["reply"])], cells.index, object)
    return Sheet(path, cells.assign(reply=answers))


def _only_answer(cell: object) -> object:
    """jsPsych's surveys record an object with an answer for each question, as in {"Q0": 5}."""
    found = cell
    if isinstance(cell, str) and cell.startswith('{"'):
        with suppress(ValueError, RecursionError):
            found = json.loads(cell)
    return next(iter(found.values())) if isinstance(found, dict) and len(found) == 1 else cell


def kinds_of_rows(sheet: Sheet) -> pd.Series:
    """Whether each row is a trial, an attention check with its `expected` reply, or neither."""
    has_cell = _matches(sheet, "x", _NUMBER) | _matches(sheet, "y", _NUMBER)
    # A trial that only lacks its cell is a mistake, which is reported later.
    is_trial = has_cell | (
        _texts(sheet, "task").isin(TASKS) & ~_texts(sheet, "figure").isin(MISSING)
    )
    for column in _SAYS_WHAT_A_ROW_IS:
        is_trial &= ~_texts(sheet, column).str.match(_NO_TRIAL)
    for column in "practice", "is_practice":
        is_trial &= ~_texts(sheet, column).isin(["true", "yes", "1", "1.0"])
    is_check = _texts(sheet, "kind") == CHECK
    return is_trial.map({True: TRIAL, False: OTHER}).mask(is_check, CHECK)


def check_replies_are_no_indices(trials: Sheet, baseline: Baseline) -> None:
    """Refuse what jsPsych's buttons record, which is one less than the rating on the button."""
    is_index = _texts(trials, "trial_type").str.contains(_COUNTS_FROM_0)
    is_index &= (_texts(trials, "task") == "rating") & _texts(trials, "scale_lowest").isin(MISSING)
    if (
        is_index.any()
        and column_name(baseline.columns.get("reply")) == "response"
        and not baseline.scale
    ):
        raise trials.mistake(
            is_index.idxmax(),
            "jsPsych's `response` is the index of a button, from 0. For seven buttons, give the "
            "baseline `scale: [0, 6]`",
        )


def _texts(sheet: Sheet, column: str) -> pd.Series:
    """Rows that are no trials may hold anything, such as a survey's answers."""
    cells = sheet.cells.get(column, pd.Series("", sheet.cells.index))
    texts = cells.fillna("").astype(str)
    return texts.map({text: plain(text) for text in texts.unique()}).astype("str")


def _matches(sheet: Sheet, column: str, pattern: re.Pattern[str]) -> pd.Series:
    return _texts(sheet, column).str.fullmatch(pattern)
