"""Replies that were collected elsewhere."""

import logging
import math
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pandas as pd

from spatialrep.config.conditions import MAX_TRIALS, Condition
from spatialrep.config.settings import unknown
from spatialrep.core import temperatures
from spatialrep.core.finish import is_failure
from spatialrep.core.grid import BOTTOM_LEFT, Origin, from_bottom_left
from spatialrep.core.maps import layouts_in
from spatialrep.core.trials import MAX_REPLY_LENGTH, TASKS, TRIAL, as_replies
from spatialrep.sheets.reading import read_sheet
from spatialrep.sheets.sheet import (
    MISSING,
    Formula,
    Sheet,
    folded,
    number,
    optional_number,
    optional_text,
    whole_number,
    word,
)
from spatialrep.sources.designs import designs_in
from spatialrep.sources.lookalikes import check_lookalikes
from spatialrep.sources.usage_columns import usage_in

log = logging.getLogger(__name__)

REQUIRED = ("task", "reference", "figure", "x", "y", "reply")
# These keep a model's replies apart in the analysis, and play no part in coding them.
GROUPING = ("model", "temperature", "paraphrase")
SPREADSHEET_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!")


def trials_in(
    sheet: Sheet,
    conditions: Mapping[str, Condition],
    *,
    is_coded: bool = False,
    is_as_typed: bool = False,
    origin: Origin = BOTTOM_LEFT,
) -> pd.DataFrame:
    """A sheet of replies as trials in standard form, row for row.

    Rows that are coded were checked then, and may since have been joined with others. Replies
    that are as typed cannot have been taken for formulas.
    """
    if len(sheet.cells) > MAX_TRIALS:
        raise sheet.mistake(
            sheet.cells.index[MAX_TRIALS], f"the limit is {MAX_TRIALS:,} trials. Split the file"
        )
    _check_replies_are_text(sheet)
    check_lookalikes(sheet, ["condition", "grid_size", "finish_reason"])
    may_be_empty = is_coded or MISSING.issuperset(sheet.column("temperature", folded))
    parsers: dict[str, Callable[[str], object]] = {
        "temperature": partial(_temperature, may_be_empty=may_be_empty),
        "task": partial(word, kind="task", known=TASKS),
        "reference": _object,
        "figure": _object,
        "x": whole_number,
        "y": whole_number,
        "relation": relation_name,
        "repeat": optional_number,
        "prompt": lambda text: optional_text(text) or None,
        "reply": partial(_reply, is_as_typed=is_as_typed),
        "finish_reason": lambda text: optional_text(text).strip() or None,
    }
    columns = {name: sheet.column(name, parse) for name, parse in parsers.items()}
    trials = pd.DataFrame(columns, index=sheet.cells.index)
    trials = trials.join(designs_in(sheet, trials, conditions, is_coded=is_coded))
    trials = with_checked_cells(sheet, trials, origin)
    if not is_coded:
        _check_relations(sheet, trials, conditions)
    trials["relation"] = trials["relation"].where(trials["task"] == "rating")
    trials["repeat"] = _repeats(trials.assign(model=sheet.column("model", str.strip)))
    return trials


def _repeats(trials: pd.DataFrame) -> pd.Series:
    """The file's own `repeat`, if that tells all rows apart. Else each trial's rows are counted."""
    same_trial = ["temperature", "condition", *TRIAL]
    if trials["model"].replace("", None).nunique() > 1:
        same_trial.append("model")
    if trials["repeat"].isna().any() or trials.duplicated([*same_trial, "repeat"]).any():
        return trials.groupby(same_trial, dropna=False).cumcount()
    return trials["repeat"]


def replies_of_model(name: str, path: Path, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """The replies of a `replies` entry, in the standard columns."""
    sheet = read_sheet(path, REQUIRED)
    _check_is_not_of_people(sheet)
    check_lookalikes(sheet, GROUPING)
    trials = trials_in(sheet, conditions)
    if "system_prompt" in sheet.cells:
        trials["system_prompt"] = sheet.series("system_prompt", optional_text)
    models = sheet.series("model", str.strip)
    firsts = models[models != ""].drop_duplicates()
    if len(firsts) > 1:
        raise sheet.mistake(
            firsts.index[1],
            f"`model` changes from `{firsts.iloc[0]}` to `{firsts.iloc[1]}`, but a file counts as "
            "one model. Give each a file and an entry, or remove the column to pool them",
        )
    trials = without_failures(sheet, trials.join(usage_in(sheet)))
    del sheet  # its cells take more memory than all that follows
    trials = trials.sort_values("temperature", kind="stable", ignore_index=True)
    return as_replies(trials.assign(model=name, source="replies"))


def without_failures(sheet: Sheet, trials: pd.DataFrame) -> pd.DataFrame:
    """Leave out the rows in which a server gave up, which would count as invalid replies."""
    failed = trials["finish_reason"].map(is_failure).astype(bool)
    if failed.all():
        raise sheet.mistake(trials.index[0], "every `finish_reason` names a server's failure")
    if failed.any():
        log.warning(
            "WARNING: %s, row %s: `finish_reason` names a server's failure, which is no reply. "
            "All %d such rows are left out.",
            sheet.path,
            failed.idxmax(),
            failed.sum(),
        )
    return trials[~failed]


def with_checked_cells(sheet: Sheet, table: pd.DataFrame, origin: Origin) -> pd.DataFrame:
    """The table with `x` and `y` from the bottom left. Refuses a cell that no figure can take."""
    cells = zip(table.index, table["x"], table["y"], layouts_in(table), strict=True)
    for row, x, y, layout in cells:
        size = layout.size
        if not (1 <= x <= size and 1 <= y <= size):
            raise sheet.mistake(row, f"the cell [{x},{y}] is off the grid: x and y are 1 to {size}")
        cell = from_bottom_left(x, y, size, origin)
        if cell in layout.reference:
            raise sheet.mistake(row, f"the cell [{x},{y}] is the reference's own; remove the row")
        for name, place in layout.others:
            if place == cell:
                cause = f"the cell [{x},{y}] is that of the {name}; remove the row"
                raise sheet.mistake(row, cause)
    xs, ys = from_bottom_left(table["x"], table["y"], table["grid_size"], origin)
    return table.assign(x=xs, y=ys)


def _check_is_not_of_people(sheet: Sheet) -> None:
    """A model's replies go into the report, where no participant's words may."""
    is_filled = ~sheet.series("participant", folded).isin(MISSING)
    if is_filled.any():
        raise sheet.mistake(
            is_filled.idxmax(),
            "`participant` is filled in, and a model's `replies` are published in the report. List "
            "a file of people under `baselines`, as its `trials`. If these are a model's replies, "
            "remove the column",
        )


def _check_replies_are_text(sheet: Sheet) -> None:
    """Refuse a formula under `reply`: it may be what a spreadsheet made of the reply "=1+1"."""
    for row, cell in sheet.cells["reply"].items():
        if isinstance(cell, Formula):
            raise sheet.mistake(
                row,
                f"in `reply`, the cell {cell.cell} is a formula. If the reply itself starts like "
                "one, store it as text; if the formula fetches the reply, paste its value",
            )


def _check_relations(
    sheet: Sheet, trials: pd.DataFrame, conditions: Mapping[str, Condition]
) -> None:
    known = dict.fromkeys(
        relation_name(relation)
        for condition in conditions.values()
        for relation in condition.relations
    )
    # Generation needs no relation, but a phrase there is a reply that has slipped a column.
    is_phrase = trials["relation"].str.count(" ") > 1
    rated = trials.loc[(trials["task"] == "rating") | is_phrase, "relation"]
    unlisted = rated[~rated.isin(list(known))]
    if not unlisted.empty:
        row, relation = unlisted.index[0], unlisted.iloc[0]
        problem = unknown("relation", relation[:40], known) if relation else "`relation` is empty"
        raise sheet.mistake(row, f"{problem}. Others can be listed in a custom condition")


def relation_name(text: str) -> str:
    """A relation's name, also from a statement's words: "To the left of" gives "left"."""
    return re.sub(r"^(?:to the )?(left|right) of$", r"\1", folded(text.replace("_", " ")))


def _temperature(text: str, may_be_empty: bool) -> float:
    if folded(text) in MISSING and not may_be_empty:
        raise ValueError("the cell is empty, unlike others; give a number or `default`")
    if folded(text) == temperatures.DEFAULT:
        return math.nan
    # Rounded, because single precision stores 0.7 as 0.699999988.
    return round(number(text, 0, 100, "the range"), 6)


def _object(text: str) -> str:
    if not folded(text):
        raise ValueError("the cell is empty")
    return folded(text).removesuffix(".")


def _reply(text: str, is_as_typed: bool) -> str:
    if len(text) > MAX_REPLY_LENGTH:
        raise ValueError(f"{len(text):,} characters are over the limit of {MAX_REPLY_LENGTH:,}")
    if text in SPREADSHEET_ERRORS and not is_as_typed:
        raise ValueError(
            f"{text} shows that a spreadsheet took the reply for a formula; restore it"
        )
    return text
