"""Code a user's replies outside the workflow, for `spatialrep code` and `spatialrep.code`."""

import pandas as pd

from spatialrep.analysis.doubts import warn_of_doubts
from spatialrep.coding.counts import coding_table
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_columns, code_replies
from spatialrep.config.study import Study
from spatialrep.core.errors import InputError
from spatialrep.core.trials import as_replies, with_defaults
from spatialrep.sheets.reading import sheet_of
from spatialrep.sheets.sheet import Sheet
from spatialrep.sources.reply_files import REQUIRED, trials_in, without_failures
from spatialrep.sources.usage_columns import usage_in


def code_sheet(sheet: Sheet, study: Study, language: str | None = None) -> pd.DataFrame:
    """A user's sheet of replies, row for row, with the columns of their codes added."""
    trials, own = trials_in(sheet, study.known_conditions), sheet.stored_values()
    # A study's own trials may come back, and some were read out from probabilities.
    shares = own.get("probabilities", pd.Series(None, own.index, object))
    shares = shares.where(shares.map(lambda cell: str(cell).startswith('{"')))
    coded = code_replies(
        trials.assign(probabilities=shares, language=language or trials["language"]),
        load_lexicon(study.coding.lexicon),
        study.coding.validity,
    )
    name = sheet.path.name
    models = own["model"].fillna(name).astype(str) if "model" in own else name
    warn_of_doubts(coding_table(coded.assign(model=models, source="replies", overridden=False)))
    codes = coded[list(code_columns([]))]
    given = pd.DataFrame({column: trials.get(column, cells) for column, cells in own.items()})
    # A user's own `rating` or `status` may be labels to compare with.
    return given.rename(columns={column: f"input_{column}" for column in codes}).join(codes)


def as_trials(coded: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Coded replies with all of the columns of `trials.parquet`, checked like a file's."""
    codes = list(code_columns([]))
    if missing := [column for column in codes if column not in coded]:
        raise InputError(f"the trials have no `{missing[0]}`. Pass them through `code` first.")
    coded = coded.reset_index(drop=True)
    if {"id", "overridden", "key", "source", "probabilities"} <= set(coded):
        return with_defaults(coded)
    sheet = sheet_of(coded, "trials", REQUIRED)
    models = sheet.column("model", lambda name: name.strip() or "replies")
    trials = trials_in(sheet, study.known_conditions).assign(model=models, source="replies")
    trials = trials.join(usage_in(sheet))
    # Reading a CSV turns an empty text into a missing value.
    texts = dict.fromkeys(["classes", "directions", "evidence", "doubt"], "")
    types = {name: column.dtype for name, column in code_columns([]).items()}
    typed = coded[codes].astype(object).fillna(texts).astype(types)
    return without_failures(sheet, as_replies(trials).join(typed).assign(overridden=False))
