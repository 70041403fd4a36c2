"""The paper's claims, and what each model's replies say of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from spatialrep.analysis.effects import CLAIMS, Effect
from spatialrep.config.conditions import Condition
from spatialrep.core.groups import GROUP, Row, select
from spatialrep.report import cautions
from spatialrep.report.answer import in_order_of_interest


class Column(NamedTuple):
    """A claim, with people's own value and any caution about reading it."""

    effect: Effect
    people: float
    caution: str | None


class ModelRow(NamedTuple):
    """A model's row of effects.csv for each claim, or None where it has no test."""

    group: Row
    cells: list[Row | None]
    cautions: list[str]


def claims_of(
    tables: Mapping[str, pd.DataFrame], known: Mapping[str, Condition]
) -> tuple[list[Column], list[ModelRow]]:
    """Each model under the paper's prompts if it had them, at its lowest temperature."""
    effects = tables["effects"]
    groups: list[Any] = (
        in_order_of_interest(effects)[GROUP]
        .drop_duplicates("model")
        .sort_index()
        .to_dict("records")
    )
    tested = effects[effects["verdict"] != "not_testable"]
    names = [name for name, each in CLAIMS.items() if each.question]
    cells = {name: [_cell(tested, name, group) for group in groups] for name in names}
    names = [name for name in names if any(cells[name])]
    columns = []
    for name in names:
        notes = (
            cautions.about_effect(name, group["condition"], known)
            for group, cell in zip(groups, cells[name], strict=True)
            if cell
        )
        people = effects.loc[effects["effect"] == name, "people"].max()
        columns.append(Column(CLAIMS[name], people, next(filter(None, notes), None)))
    return columns, [
        ModelRow(group, [cells[name][index] for name in names], cautions.about_group(tables, group))
        for index, group in enumerate(groups)
    ]


def _cell(tested: pd.DataFrame, name: str, group: Row) -> Row | None:
    rows = tested[tested["effect"] == name]
    if CLAIMS[name].against == "lowest_temperature":
        own = select(rows[rows["model"] == group["model"]], group["condition"])
        rows = own.sort_values("temperature").tail(1)
    else:
        rows = cautions.rows_of(rows, group)
    return None if rows.empty else dict(rows.iloc[0])
