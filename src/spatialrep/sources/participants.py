"""The replies of a lab's own participants."""

import logging
import math
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from spatialrep.config.conditions import Condition
from spatialrep.config.people import Baseline
from spatialrep.core import grid
from spatialrep.core.participants import PEOPLE
from spatialrep.core.trials import TRIAL, as_replies
from spatialrep.sheets.reading import read_sheet
from spatialrep.sheets.sheet import MISSING, Sheet, plain
from spatialrep.sources.reply_files import REQUIRED, trials_in

log = logging.getLogger(__name__)

_BLANK = MISSING - {"none"}  # which a person may really answer


def read_participants(baseline: Baseline, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """The replies in the standard columns. `participant` counts from 0, in place of their ids."""
    sheet = _answered(read_sheet(Path(str(baseline.trials)), (*REQUIRED, "participant")))
    trials = trials_in(sheet, conditions)
    for row in trials.index[trials["grid_size"] != grid.PAPER_SIZE][:1]:
        raise sheet.mistake(row, f"people's maps need a grid of size {grid.PAPER_SIZE}")
    if len(names := trials["condition"].unique()) > 1:
        log.warning(
            "WARNING: %s: the conditions %s are pooled into one set of maps. To keep them apart, "
            "give each a file and a baseline.",
            *(sheet.path, ", ".join(names)),
        )
    if baseline.scale:
        trials["scale_lowest"], trials["scale_highest"] = map(int, baseline.scale)
    numbers, _ = pd.factorize(pd.Series(sheet.column("participant", _participant)))
    # Counted within a participant, so that leaving one out changes no other reply's id.
    repeats = trials.assign(who=numbers).groupby(["who", "condition", *TRIAL], dropna=False)
    trials = trials.assign(repeat=repeats.cumcount(), temperature=math.nan)
    replies = as_replies(trials.assign(model=baseline.name, source=PEOPLE))
    return replies.assign(participant=numbers).reset_index(drop=True)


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


def _participant(text: str) -> str:
    if not plain(text):
        raise ValueError("the cell is empty; name the participant in every row")
    return plain(text)
