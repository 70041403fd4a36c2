"""The report's first screen: which model is most like people, and how sure that is."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from spatialrep.config.conditions import PAPER
from spatialrep.core import temperatures
from spatialrep.core.groups import Row, select

# A study with only one of the tasks has no overall score.
_SCORES = ("overall", "rating", "naming")


class Answer(NamedTuple):
    """One ranking from the likeness table, best first.

    `leaders` share the first rank, which takes two rivals. The first of them is shown to lead the
    models that are `behind`, and is not shown to lead those that are `level`. `elsewhere` has every
    other model's best row.
    """

    score: str
    condition: str
    temperature: float
    rows: list[Row]
    leaders: list[Row]
    behind: list[str]
    level: list[str]
    elsewhere: list[Row]


def answer_of(tables: Mapping[str, pd.DataFrame]) -> Answer | None:
    """The overall score, under the paper's prompts if it can be, at the lowest temperature."""
    # A model that takes no temperature stands among the others, and keeps its own as `asked_at`.
    likeness = tables["likeness"].rename(columns={"temperature": "asked_at"})
    likeness = likeness.assign(temperature=likeness["ranked_at"])
    scored = in_order_of_interest(likeness.dropna(subset="estimate"))
    scored = scored.sort_values("ranked_estimate", key=pd.isna, kind="stable")
    scored = pd.concat(scored[scored["score"] == name] for name in _SCORES)
    if scored.empty:
        return None
    score, condition, temperature = scored.iloc[0][["score", "condition", "temperature"]]
    place = condition, temperatures.label(temperature)
    rivals = select(scored[scored["score"] == score], *place)
    rows = _records(rivals.sort_values(["ranked_estimate", "estimate"], ascending=False))
    leaders = [row for row in rows if row["rank"] == 1]
    others = [row["model"] for row in rows[1:] if leaders and pd.notna(row["rank"])]
    compared = select(tables["comparisons"], condition)
    for model, asked_at in ("model", "temperature"), ("other_model", "other_temperature"):
        here = rivals[["model", "asked_at"]].set_axis([model, asked_at], axis="columns")
        compared = compared.merge(here)
    shown = compared[(compared["effect"] == score) & (compared["verdict"] == "present")]
    leads = {
        (model, other) if lead > 0 else (other, model)
        for model, other, lead in shown[["model", "other_model", "estimate"]].to_numpy()
    }
    behind = [other for other in others if (rows[0]["model"], other) in leads]
    # A model with no score at all is named too, so that its absence is not a puzzle.
    everyone = pd.concat([scored, likeness.assign(estimate=float("nan"))])
    elsewhere = everyone[~everyone["model"].isin(rivals["model"])].drop_duplicates("model")
    level = [other for other in others if other not in behind]
    return Answer(score, condition, temperature, rows, leaders, behind, level, _records(elsewhere))


def in_order_of_interest(table: pd.DataFrame) -> pd.DataFrame:
    """The paper's condition first, and within a condition the lowest temperature."""
    order = list(dict.fromkeys([PAPER, *table["condition"]]))
    ranked = table.assign(place=table["condition"].map(order.index))
    return ranked.sort_values(["place", "temperature"], kind="stable").drop(columns="place")


def _records(table: pd.DataFrame) -> list[Row]:
    rows: list[Any] = table.to_dict("records")
    return rows
