"""The replies of a lab's own participants."""

import logging
import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from spatialrep.config.conditions import Condition
from spatialrep.config.people import Baseline
from spatialrep.core.layout import PAPER_LAYOUT
from spatialrep.core.trials import PEOPLE, TRIAL, as_replies
from spatialrep.sheets.reading import read_sheet
from spatialrep.sheets.sheet import MISSING, Sheet, optional_number, plain
from spatialrep.sources.designs import SCALE_COLUMNS
from spatialrep.sources.reply_files import REQUIRED, trials_in

log = logging.getLogger(__name__)

_BLANK = MISSING - {"none"}  # which a person may really answer
# What survey tools and statistics programs write for a missing answer. No number describes a place.
_SKIPPED = {
    "generation": re.compile(r"[-−]?\d+([.,]\d+)?|[.-]|#n/a|<na>"),
    "rating": re.compile(r"([-−](9|(\d)\3+)|9{3,})([.,]0+)?|[.-]|#n/a|<na>"),
}


def everyones_replies(
    baselines: Sequence[Baseline], conditions: Mapping[str, Condition]
) -> pd.DataFrame:
    """The replies of each baseline that has `trials`."""
    parts = [read_participants(each, conditions) for each in baselines if each.trials]
    return pd.concat(parts, ignore_index=True)


def read_participants(baseline: Baseline, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """The replies in the standard columns. `participant` counts from 0, in place of their ids."""
    sheet = _answered(read_sheet(Path(str(baseline.trials)), (*REQUIRED, "participant")))
    trials = trials_in(_on_scale(sheet, baseline.scale) if baseline.scale else sheet, conditions)
    for row in trials.index[trials["grid_size"] != PAPER_LAYOUT.size][:1]:
        raise sheet.mistake(row, f"people's maps need a grid of size {PAPER_LAYOUT.size}")
    _check_one_condition_a_map(sheet, trials)
    trials["participant"] = _identifiers(sheet)
    # Counted within a participant, so that leaving one out changes no other reply's id.
    repeats = trials.groupby(["participant", "condition", *TRIAL], dropna=False).cumcount()
    answers = zip(trials["task"], trials["reply"].map(plain), strict=True)
    trials = trials.assign(repeat=repeats, temperature=math.nan)[
        [not _SKIPPED[task].fullmatch(reply) for task, reply in answers]
    ]
    replies = as_replies(trials.assign(model=baseline.name, source=PEOPLE))
    return replies.assign(participant=pd.factorize(trials["participant"])[0]).reset_index(drop=True)


def _answered(sheet: Sheet) -> Sheet:
    """A blank is a trial that was skipped or never shown, which says nothing about the words."""
    is_answered = pd.Series(
        sheet.column("reply", lambda text: plain(text) not in _BLANK)
    ).to_numpy()
    if not is_answered.any():
        raise sheet.mistake(sheet.cells.index[0], "every `reply` is empty; fill them in")
    if len(blank := sheet.cells.index[~is_answered]):
        log.warning(
            "WARNING: %s, row %s: `reply` is empty. All %d such rows are left out.",
            *(sheet.path, blank[0], len(blank)),
        )
    return sheet.rows(is_answered)


def _check_one_condition_a_map(sheet: Sheet, trials: pd.DataFrame) -> None:
    for _, names in trials.groupby(["task", "relation"], dropna=False)["condition"]:
        if len(firsts := names.drop_duplicates()) > 1:
            raise sheet.mistake(
                firsts.index[1],
                f"`condition` changes from `{firsts.iloc[0]}` to `{firsts.iloc[1]}`, but a "
                "baseline has one set of maps. Give each a file and a baseline, or remove the "
                "column to pool them",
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


def _identifiers(sheet: Sheet) -> pd.Series:
    """No message quotes one, because logs are not private."""
    written = sheet.series("participant", lambda text: " ".join(text.split()))
    for row in written.index[written == ""][:1]:
        raise sheet.mistake(row, "in `participant`, the cell is empty; name one in every row")
    firsts = written.drop_duplicates().map(plain)
    for row in firsts.index[firsts.duplicated()][:1]:
        raise sheet.mistake(
            row,
            f"`participant` differs only in letter case from that of row "
            f"{(firsts == firsts[row]).idxmax()}. Spell them alike if they are one person, and "
            "otherwise rename one",
        )
    return written
