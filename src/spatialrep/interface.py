"""A study's results in a notebook. It runs the same functions as the workflow's rules."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from spatialrep.config.settings import unknown
from spatialrep.config.study import read_study
from spatialrep.core.errors import InputError
from spatialrep.pipeline.catalogue import TABLES
from spatialrep.pipeline.collection import check_trials
from spatialrep.pipeline.entries import TRIALS
from spatialrep.pipeline.outside_replies import as_trials, code_sheet
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.workshop import Workshop
from spatialrep.sheets.reading import sheet_of
from spatialrep.sheets.tables import read_table
from spatialrep.sources.reply_files import REQUIRED
from spatialrep.study_files import RESOURCES

Location = str | PathLike[str]


class Results:
    """A study's trials and tables. Get one from `load` or `analyse`."""

    def __init__(self, fetch: Callable[[str], pd.DataFrame], tables: Sequence[str]) -> None:
        self._fetch = fetch
        self.tables = tuple(tables)
        """The names of the tables that there are."""

    def __repr__(self) -> str:
        return f"<Results with the tables: {', '.join(self.tables) or 'none yet'}>"

    @property
    def trials(self) -> pd.DataFrame:
        """A row for each reply, with its code."""
        return self._fetch("trials").copy()

    def table(self, name: str) -> pd.DataFrame:
        """One of the tables that docs/outputs.md lists, such as "effects"."""
        if name not in TABLES:
            raise InputError(unknown("table", name, TABLES))
        return self._fetch(name).copy()


def load(study: Location = ".") -> Results:
    """Open what the workflow has built so far in a study's folder."""
    folder = Path(study).expanduser().absolute()
    if not (folder / "results").is_dir():
        raise InputError(f"{folder} has no results/. Name a folder in which snakemake has run.")
    paths = {"trials": TRIALS} | {name: table.paths()[0] for name, table in TABLES.items()}

    def fetch(name: str) -> pd.DataFrame:
        if not (path := folder / paths[name]).exists():
            raise InputError(f"{path} is not built yet. Run: snakemake --cores 4 {paths[name]}")
        return pd.read_parquet(path) if name == "trials" else read_table(path)

    return Results(fetch, [name for name in TABLES if (folder / paths[name]).exists()])


def code(
    replies: pd.DataFrame,
    study: Location | None = None,
    configfile: Location | None = None,
    language: str | None = None,
) -> pd.DataFrame:
    """The same rows, with their codes. `replies` has the columns of a file of replies.

    `study` is a study's folder, for its lexicon, validity rule and conditions. `configfile` is laid
    over its configuration, as Snakemake does. `language` is that of every reply, in place of
    its condition's.
    """
    coded = code_sheet(
        sheet_of(replies, "replies", REQUIRED), _plan(study, configfile).study, language
    )
    return coded.infer_objects().set_axis(replies.index)


def analyse(
    trials: pd.DataFrame, study: Location | None = None, configfile: Location | None = None
) -> Results:
    """Every table for these coded trials, computed in memory when it is first asked for.

    `trials` come from `code` or from `Results.trials`. `study` and `configfile` are as for `code`,
    and also give the margins, the seed and the baselines.
    """
    plan = _plan(study, configfile)
    trials = as_trials(trials, plan.study)
    check_trials(trials, {model.name: model.pooled_versions for model in plan.study.models})
    models = list(trials["model"].unique())
    having = [set(own) for own in trials.groupby("model")["condition"].unique()]
    # The study's published models take part, so that ranks and corrections are the study's own.
    published = [m for m in plan.published_models if (study or configfile) and m.name not in models]
    listed = [name for name in plan.model_names if study or configfile]
    workshop = Workshop(
        plan,
        {
            "trials": trials,
            "published_models": published,
            "names_in_paper": {model.name: model.name_in_paper for model in published},
            # The trials may be part of the study's, which lacks a contrast's conditions.
            "named_contrasts": [
                each
                for each in plan.named_contrasts
                if any(own >= {*each.conditions} for own in having)
            ],
            "model_names": list(dict.fromkeys([*listed, *models])),
        },
    )

    def fetch(name: str) -> pd.DataFrame:
        table: pd.DataFrame = workshop.get(name)
        if "model" not in table:
            return table
        return table[~table["model"].isin([m.name for m in published])].reset_index(drop=True)

    return Results(fetch, list(TABLES))


def _plan(study: Location | None, configfile: Location | None) -> Plan:
    folder = Path(study or ".").expanduser().absolute()
    files = [folder / path for path in (study and "config/config.yaml", configfile) if path]
    has_resources = study is not None and (folder / "resources").is_dir()
    return Plan(read_study(files, folder), folder / "resources" if has_resources else RESOURCES)
