"""Replies that were collected elsewhere."""

import logging
import math
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import partial
from operator import attrgetter
from pathlib import Path

import pandas as pd

from spatialrep.config.conditions import MAX_TRIALS, NAME, NAME_ADVICE, PAPER, Condition
from spatialrep.config.settings import unknown
from spatialrep.core import grid, temperatures
from spatialrep.core.finish import is_failure
from spatialrep.core.trials import MAX_REPLY_LENGTH, TASKS, TRIAL, as_replies
from spatialrep.sheets.reading import read_sheet
from spatialrep.sheets.sheet import MISSING, Formula, Sheet, number, plain, whole_number, word
from spatialrep.sources.usage_columns import usage_in

log = logging.getLogger(__name__)

REQUIRED = ("task", "reference", "figure", "x", "y", "reply")
# Without one of these, replies are pooled or coded otherwise.
OPTIONAL = ("temperature", "condition", "relation", "repeat", "finish_reason", "grid_size", "model")
FROM_THE_CONDITION = {
    "grid_size": "grid_size",
    "language": "language",
    "scale_lowest": "scale.lowest",
    "scale_highest": "scale.highest",
}
SPREADSHEET_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!")


def trials_in(sheet: Sheet, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """A sheet of replies as trials in standard form, row for row."""
    if len(sheet.cells) > MAX_TRIALS:
        raise sheet.mistake(
            sheet.cells.index[MAX_TRIALS], f"the limit is {MAX_TRIALS:,} trials. Split the file"
        )
    _check_replies_are_text(sheet)
    _warn_of_misspelt_columns(sheet)
    _warn_of_missing_conditions(sheet, conditions)
    has_temperatures = not MISSING.issuperset(sheet.column("temperature", plain))
    parsers: dict[str, Callable[[str], object]] = {
        "temperature": _temperature if has_temperatures else lambda _: math.nan,
        "condition": _condition,
        "task": partial(word, kind="task", known=TASKS),
        "reference": _object,
        "figure": _object,
        "x": whole_number,
        "y": whole_number,
        "relation": relation_name,
        "repeat": _optional_number,
        "prompt": lambda text: text or None,
        "reply": _reply,
        "finish_reason": lambda text: None if plain(text) in MISSING else text.strip(),
    }
    columns = {name: sheet.column(name, parse) for name, parse in parsers.items()}
    trials = pd.DataFrame(columns, index=sheet.cells.index)
    # A condition that the study does not define is taken to be like the paper's.
    designs = {
        name: conditions.get(name, conditions[PAPER]) for name in trials["condition"].unique()
    }
    for column, attribute in FROM_THE_CONDITION.items():
        values = {name: attrgetter(attribute)(design) for name, design in designs.items()}
        trials[column] = trials["condition"].map(values)
    trials["paraphrase"] = _paraphrases(sheet)
    _check_grid_sizes(sheet, trials)
    check_cells(sheet, trials)
    _check_relations(sheet, trials, conditions)
    trials["relation"] = trials["relation"].where(trials["task"] == "rating")
    by_model = trials.assign(model=sheet.column("model", str.strip))
    trial = ["model"] * (by_model["model"].replace("", None).nunique() > 1)
    trial += ["temperature", "condition", *TRIAL]
    if trials["repeat"].isna().any() or by_model.duplicated([*trial, "repeat"]).any():
        trials["repeat"] = by_model.groupby(trial, dropna=False).cumcount()
    return trials


def replies_of_model(name: str, path: Path, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """The replies of a `replies` entry, in the standard columns."""
    sheet = read_sheet(path, REQUIRED)
    trials = trials_in(sheet, conditions)
    models = pd.Series(sheet.column("model", str.strip), index=trials.index)
    if len(firsts := models[models != ""].drop_duplicates()) > 1:
        raise sheet.mistake(
            firsts.index[1],
            f"`model` changes from `{firsts.iloc[0]}` to `{firsts.iloc[1]}`, but a file counts as "
            "one model. Give each a file and an entry, or remove the column to pool them",
        )
    in_order = without_failures(sheet, trials.join(usage_in(sheet))).sort_values(
        "temperature", kind="stable", ignore_index=True
    )
    return as_replies(in_order.assign(model=name, source="replies"))


def without_failures(sheet: Sheet, trials: pd.DataFrame) -> pd.DataFrame:
    """Leave out the rows in which a server gave up, which would count as invalid replies."""
    if (failed := trials["finish_reason"].map(is_failure).astype(bool)).all():
        raise sheet.mistake(trials.index[0], "every `finish_reason` names a server's failure")
    if failed.any():
        log.warning(
            "WARNING: %s, row %s: `finish_reason` names a server's failure, which is no reply. "
            "All %d such rows are left out.",
            *(sheet.path, failed.idxmax(), failed.sum()),
        )
    return trials[~failed]


def check_cells(sheet: Sheet, table: pd.DataFrame) -> None:
    """Refuse a cell that is off the grid, or is the reference's."""
    cells = zip(table.index, table["x"], table["y"], table["grid_size"], strict=True)
    for row, x, y, size in cells:
        if not (1 <= x <= size and 1 <= y <= size):
            raise sheet.mistake(row, f"the cell [{x},{y}] is off the grid: x and y are 1 to {size}")
        if x == y == grid.centre(size):
            raise sheet.mistake(row, f"the cell [{x},{y}] is the reference's own; remove the row")


def _check_replies_are_text(sheet: Sheet) -> None:
    """Refuse a formula under `reply`: it may be what a spreadsheet made of the reply "=1+1"."""
    for row, cell in sheet.cells["reply"].items():
        if isinstance(cell, Formula):
            raise sheet.mistake(
                row,
                f"in `reply`, the cell {cell.cell} is a formula. If the reply itself starts like "
                "one, store it as text; if the formula fetches the reply, paste its value",
            )


def _warn_of_misspelt_columns(sheet: Sheet) -> None:
    for column in sheet.cells.columns.difference([*REQUIRED, *OPTIONAL]):
        for name in OPTIONAL:
            if name not in sheet.cells and _resembles(column, name):
                log.warning(
                    "WARNING: %s: the column `%s` is ignored. If it holds the `%s`, rename it.",
                    *(sheet.path, column, name),
                )


def _resembles(column: str, name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", column)
    is_shortened = any(len(each) > 2 and name.startswith(each) for each in words)
    is_initial = (column, name) == ("t", "temperature")
    return is_shortened or is_initial or bool(get_close_matches(name, [column, *words], 1, 0.8))


def _warn_of_missing_conditions(sheet: Sheet, conditions: Mapping[str, Condition]) -> None:
    names = pd.Series(sheet.column("condition", plain), index=sheet.cells.index)
    for name, rows in names.groupby(names).groups.items():
        if name in MISSING and name not in conditions and (name or len(rows) < len(names)):
            log.warning(
                "WARNING: %s, row %s: `condition` is %s (%d more rows are too). Fill it in if "
                "that is not meant.",
                *(sheet.path, rows[0]),
                f"`{name}`, which counts as a condition of its own"
                if name
                else f"empty, unlike others, and counts as `{PAPER}`",
                len(rows) - 1,
            )


def _check_grid_sizes(sheet: Sheet, trials: pd.DataFrame) -> None:
    stated = sheet.column("grid_size", _optional_number)
    for row, size, expected in zip(trials.index, stated, trials["grid_size"], strict=True):
        if size not in (None, expected):
            raise sheet.mistake(
                row,
                f"`grid_size` is {size}, but {expected} in this row's `condition`. Name a custom "
                "condition that has this size",
            )


def _paraphrases(sheet: Sheet) -> list[int]:
    """Any other column of this name is a user's own, and not an error."""
    cells = sheet.column("paraphrase", plain)
    numbers = {text: re.fullmatch(r"(\d{1,2})(?:[.,]0*)?", text) for text in set(cells) - MISSING}
    if not all(numbers.values()):
        log.warning(
            "WARNING: %s: the column `paraphrase` is ignored, so its wordings are pooled and not "
            "tested across. Number them from 0 to 99.",
            sheet.path,
        )
        numbers = {}
    return [int(found[1]) if (found := numbers.get(text)) else 0 for text in cells]


def _optional_number(text: str) -> int | None:
    return None if plain(text) in MISSING else whole_number(text)


def _check_relations(
    sheet: Sheet, trials: pd.DataFrame, conditions: Mapping[str, Condition]
) -> None:
    known = dict.fromkeys(relation_name(n) for each in conditions.values() for n in each.relations)
    # Generation needs no relation, but a phrase there is a reply that has slipped a column.
    is_phrase = trials["relation"].str.count(" ") > 1
    rated = trials.loc[(trials["task"] == "rating") | is_phrase, "relation"]
    for row, relation in rated[~rated.isin(list(known))].head(1).items():
        problem = unknown("relation", relation[:40], known) if relation else "`relation` is empty"
        raise sheet.mistake(row, f"{problem}. Others can be listed in a custom condition")


def relation_name(text: str) -> str:
    """The name of a relation, which may be given as the statement words it."""
    return re.sub(r"^(?:to the )?(left|right) of$", r"\1", plain(text.replace("_", " ")))


def _temperature(text: str) -> float:
    if plain(text) in MISSING:
        raise ValueError("the cell is empty, unlike others; give a number or `default`")
    is_default = plain(text) == temperatures.DEFAULT
    # Rounded, because single precision stores 0.7 as 0.699999988.
    return math.nan if is_default else round(number(text, 0, 100, "the range"), 6)


def _condition(text: str) -> str:
    name = plain(text).replace(" ", "_") or PAPER
    if not NAME.fullmatch(name):
        raise ValueError(f"`{text[:40]}` cannot name a folder of figures; {NAME_ADVICE}")
    return name


def _object(text: str) -> str:
    if not plain(text):
        raise ValueError("the cell is empty")
    return plain(text)


def _reply(text: str) -> str:
    if len(text) > MAX_REPLY_LENGTH:
        raise ValueError(f"{len(text):,} characters are over the limit of {MAX_REPLY_LENGTH:,}")
    if text in SPREADSHEET_ERRORS:
        raise ValueError(
            f"{text} shows that a spreadsheet took the reply for a formula; restore it"
        )
    return text
