"""The replies of a lab's own participants."""

import logging
import math
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from spatialrep.config.conditions import MAX_TRIALS, Condition
from spatialrep.config.people import Baseline
from spatialrep.core.errors import InputError
from spatialrep.core.text import file_hash
from spatialrep.core.trials import PEOPLE, TRIAL, as_replies
from spatialrep.sheets.sheet import MISSING, Sheet, number, optional_number, plain
from spatialrep.sources import participant_files
from spatialrep.sources.designs import SCALE_COLUMNS
from spatialrep.sources.participant_files import CHECK, OTHER
from spatialrep.sources.reply_files import trials_in

log = logging.getLogger(__name__)

_SCREENS = {"practice", participant_files.TRIAL, CHECK}
_IN_THOUSANDS = re.compile(r"\d{1,3}([,.\s]\d{3})+")
_BLANK = MISSING - {"none"}  # which a person may really answer
# What survey tools and statistics programs write for a missing answer. No number describes a place.
_SKIPPED = {
    "generation": re.compile(r"[-−]?\d+([.,]\d+)?|[.-]|#n/a|<na>"),
    "rating": re.compile(r"([-−](9|(\d)\3+)|9{3,})([.,]0+)?|[.-]|#n/a|<na>"),
}


class Collected(NamedTuple):
    """Replies in the standard columns, and a row for each participant with their `id`.

    In both, `participant` counts from 0 within a baseline, whose name is the `model`.
    """

    replies: pd.DataFrame
    roster: pd.DataFrame


def everyones_replies(
    baselines: Sequence[Baseline], conditions: Mapping[str, Condition]
) -> Collected:
    """Those of each baseline that has `trials`."""
    parts = [read_participants(each, conditions) for each in baselines if each.trials]
    return Collected(*(pd.concat(tables, ignore_index=True) for tables in zip(*parts, strict=True)))


def read_participants(baseline: Baseline, conditions: Mapping[str, Condition]) -> Collected:
    """Those of one baseline. A file or a row that was saved twice counts once."""
    files = {file_hash(path): path for path in map(Path, reversed(baseline.trial_files))}
    seen: set[tuple[str, str]] = set()
    parts, count = [], 0
    for path in sorted(files.values()):
        sheet = _new_rows(participant_files.read_file(path, baseline), seen)
        parts.append(_rows_of(sheet, baseline, conditions))
        if (count := count + len(sheet.cells)) > MAX_TRIALS:
            raise InputError(f"{baseline.name}: its files have over {MAX_TRIALS:,} rows.")
    rows = pd.concat(parts, ignore_index=True)
    _report_what_is_left_out(rows)
    # A further header has no participant, though it has something in that column.
    rows = rows[rows["id"].isin({*rows["id"][rows["is_ours"] | (rows["kind"] != OTHER)]} - {""})]
    _check_identifiers(rows)
    rows = rows.assign(participant=pd.factorize(rows["id"])[0], model=baseline.name)
    trials = rows[rows["is_answered"]]
    _check_each_condition_has_one_layout(trials)
    # Counted within a participant, so that leaving one out changes no other reply's id.
    repeats = trials.groupby(["participant", "condition", *TRIAL], dropna=False).cumcount()
    answers = zip(trials["task"], trials["reply"].map(plain), strict=True)
    trials = trials.assign(repeat=repeats, temperature=math.nan, source=PEOPLE)[
        [not _SKIPPED[task].fullmatch(reply) for task, reply in answers]
    ]
    replies = as_replies(trials).assign(participant=trials["participant"])
    return Collected(replies.reset_index(drop=True), _roster(rows, baseline.least_checks_passed))


def _new_rows(sheet: Sheet, seen: set[tuple[str, str]]) -> Sheet:
    """The experiment sends a row again if it cannot tell that it arrived, and exports overlap."""
    if not _is_ours(sheet):
        return sheet
    keys = list(zip(sheet.column("run", str), sheet.column("screen", str), strict=True))
    is_new = ~pd.Series(keys).duplicated() & pd.Series([key not in seen for key in keys])
    seen.update(keys)
    return sheet.rows(is_new.to_numpy())


def _is_ours(sheet: Sheet) -> bool:
    return {"run", "screen", "screens", "kind"} <= {*sheet.cells}


def _rows_of(sheet: Sheet, baseline: Baseline, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """What each row says of its participant, and the columns of a trial where it is answered."""
    kinds = participant_files.kinds_of_rows(sheet)
    # The experiment's CSV files keep a spreadsheet from running a reply.
    unguarded = partial(re.compile(r"^'(?=\s*[=+@-])").sub, "") if _is_ours(sheet) else str
    is_trial = (kinds == participant_files.TRIAL).to_numpy()
    asked, checks = sheet.rows(is_trial), sheet.rows((kinds == CHECK).to_numpy())
    # A blank is a trial that was skipped or never shown, which says nothing about the words.
    answered = asked.rows(asked.series("reply", lambda t: plain(t) not in _BLANK).to_numpy(bool))
    rows = pd.DataFrame(
        {
            "id": sheet.series("participant", lambda text: " ".join(unguarded(text).split())),
            "place": [f"{sheet.path}, row {row}" for row in sheet.cells.index],
            "kind": kinds,
            "is_ours": _is_ours(sheet) and sheet.series("kind", plain).isin(_SCREENS),
            "is_answered": sheet.cells.index.isin(answered.cells.index),
            "is_passed": checks.series("reply", _as_number)
            == checks.series("expected", _as_number),
            "minutes": sheet.series("time_elapsed", _minutes).astype(float),
            "is_last": (sheet.series("screen", str) == sheet.series("screens", str))
            if _is_ours(sheet)
            else None,
        }
    )
    for row in answered.cells.index[rows["id"][answered.cells.index] == ""][:1]:
        raise sheet.mistake(row, "in `participant`, the cell is empty; name one in every row")
    if answered.cells.empty:
        return rows
    participant_files.check_replies_are_no_indices(answered, baseline)
    cells = answered.cells
    if baseline.condition and answered.series("condition", plain).isin(MISSING).all():
        cells = cells.assign(condition=baseline.condition)
    if _is_ours(sheet):
        cells = cells.assign(reply=answered.series("reply", unguarded))
    answered = Sheet(sheet.path, cells)
    trials = trials_in(
        _on_scale(answered, baseline.scale) if baseline.scale else answered, conditions
    )
    if _is_ours(sheet):  # so that a relation is spelled as it is for the models
        trials["relation"] = answered.series("relation", str.strip).where(
            trials["relation"].notna()
        )
    return rows.join(trials)


def _as_number(text: str) -> str:
    return re.sub(r"[.,]0*$", "", plain(text))


def _minutes(milliseconds: str) -> float:
    if _IN_THOUSANDS.fullmatch(milliseconds):
        milliseconds = re.sub(r"\D", "", milliseconds)
    try:
        return number(milliseconds, 0, math.inf, "") / 60_000
    except ValueError:  # a further header, or another tool's format
        return math.nan


def _report_what_is_left_out(rows: pd.DataFrame) -> None:
    is_blank = (rows["kind"] == participant_files.TRIAL) & ~rows["is_answered"]
    if not rows["is_answered"].any():
        cause = "every `reply` is empty" if is_blank.any() else "no row has a trial's `x` and `y`"
        raise InputError(f"{rows['place'].iloc[0]}: {cause}; fill them in.")
    causes = {
        "`reply` is empty": is_blank,
        "this is no trial": (rows["kind"] == OTHER) & ~rows["is_ours"],
    }
    for cause, chosen in causes.items():
        if chosen.any():
            first = rows["place"][chosen].iloc[0]
            log.warning(
                "WARNING: %s: %s. All %d such rows are left out.", first, cause, chosen.sum()
            )


def _roster(rows: pd.DataFrame, least_passed: float) -> pd.DataFrame:
    """Only the experiment's own files say whether someone finished."""
    roster = (
        rows.assign(is_check=rows["kind"] == CHECK, is_passed=rows["is_passed"].eq(True))
        .astype({"is_last": "boolean", "id": "str"})
        .groupby(["model", "participant"], as_index=False)
        .agg(
            id=("id", "first"),
            trials=("is_answered", "sum"),
            minutes=("minutes", "max"),
            has_finished=("is_last", "max"),
            checks=("is_check", "sum"),
            checks_passed=("is_passed", "sum"),
        )
    )
    return roster.assign(
        is_excluded=roster["checks_passed"] < least_passed * roster["checks"] - 1e-9
    )


def _on_scale(sheet: Sheet, scale: tuple[float, float]) -> Sheet:
    ends = dict(zip(SCALE_COLUMNS, map(int, scale), strict=True))
    for column, end in ends.items():
        own = sheet.series(column, optional_number).dropna()
        for row in own.index[own != end][:1]:
            raise sheet.mistake(
                row, f"`{column}` is {own[row]}, but the baseline's `scale` says {end}; correct one"
            )
    return Sheet(sheet.path, sheet.cells.assign(**ends))


def _check_each_condition_has_one_layout(trials: pd.DataFrame) -> None:
    firsts = trials.drop_duplicates(["condition", "grid_size", "layout"])
    for place, name in firsts.loc[
        firsts["condition"].duplicated(), ["place", "condition"]
    ].to_numpy():
        raise InputError(
            f"{place}: the condition `{name}` has another grid or layout here than in an earlier "
            "file; name two conditions."
        )


def _check_identifiers(rows: pd.DataFrame) -> None:
    """No message quotes one, because logs are not private."""
    firsts = rows["id"].drop_duplicates().map(plain)
    for row in firsts.index[firsts.duplicated()][:1]:
        raise InputError(
            f"{rows['place'][row]}: `participant` differs only in letter case from that of "
            f"{rows['place'][(firsts == firsts[row]).idxmax()]}. Spell them alike if they are one "
            "person, and otherwise rename one."
        )
