"""Tables in the paper's layout: a row for each model, a column for each temperature."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pandas as pd

from spatialrep.analysis.distance import as_in_the_paper
from spatialrep.analysis.effects import CLAIMS
from spatialrep.config.conditions import PAPER
from spatialrep.core import temperatures

EMPTY = "–"
DAGGER = "†"


class Table(NamedTuple):
    """A table laid out for reading: text cells, in sections under headings that may be empty."""

    caption: str
    header: list[str]
    sections: dict[str, list[list[str]]]


def validity_layout(validity: pd.DataFrame) -> Table:
    """The paper's Table 1."""
    shares = validity.assign(text=as_text(validity["validity"], ".2%"))
    return _by_temperature("Share of valid replies in generation.", {"": shares})


def _distance_layout(axis: str, diff_norm: pd.DataFrame) -> Table:
    distances = as_in_the_paper(diff_norm[diff_norm["axis"] == axis])
    return _by_temperature(
        f"Distance (Diff_norm) between the {axis} first-term maps of models and people.",
        {"": distances.assign(text=as_text(distances["diff_norm"], ".3f"))},
    )


horizontal_distance_layout = partial(_distance_layout, "horizontal")
vertical_distance_layout = partial(_distance_layout, "vertical")


def effects_layout(effects: pd.DataFrame) -> Table:
    """The effects table laid out by model and temperature, with a section for each effect."""
    tested = effects.assign(text=[_effect(*row) for row in effects[_OF_AN_EFFECT].to_numpy()])
    return _by_temperature(
        "Estimates, 95% intervals and verdicts after Holm's correction.",
        {
            f"{effect.title} ({effect.unit})": tested[tested["effect"] == name]
            for name, effect in CLAIMS.items()
        },
    )


_OF_AN_EFFECT = ["estimate", "ci_low", "ci_high", "verdict"]


def _effect(estimate: float, low: float, high: float, verdict: str) -> str:
    if verdict == "not_testable":
        return EMPTY
    return f"{estimate:z.2f} [{low:z.2f}, {high:z.2f}] {verdict}".replace("-", "−")


def as_text(numbers: pd.Series, style: str) -> list[str]:
    """Numbers written in a format such as ".3f", with a dash for a missing one."""
    return [EMPTY if pd.isna(number) else format(number, style) for number in numbers]


def _by_temperature(caption: str, sections: dict[str, pd.DataFrame]) -> Table:
    everything = pd.concat(sections.values())
    degrees = everything["temperature"].drop_duplicates().sort_values().map(temperatures.label)
    caption += " A dash is a value that cannot be computed."
    if (everything["source"] == "published").any():
        caption += f" {DAGGER} Computed from the maps in Wu & Deng (2025)."
    rows = {heading: _rows(table, list(degrees)) for heading, table in sections.items()}
    return Table(caption, ["Temperature", *degrees], {h: each for h, each in rows.items() if each})


def _rows(table: pd.DataFrame, degrees: Sequence[str]) -> list[list[str]]:
    cells: dict[str, dict[str, str]] = {}
    for row in table.to_dict("records"):
        name = row["model"] + (DAGGER if row["source"] == "published" else "")
        name += "" if row["condition"] == PAPER else f" ({row['condition']})"
        cells.setdefault(name, {})[temperatures.label(row["temperature"])] = row["text"]
    return [[name, *(found.get(each, EMPTY) for each in degrees)] for name, found in cells.items()]


def listing(caption: str, table: pd.DataFrame) -> Table:
    """A tidy table as it is, with its numbers rounded for reading."""
    cells = table.map(_cell)
    if "temperature" in table:
        cells["temperature"] = table["temperature"].map(temperatures.label)
    return Table(caption, list(table.columns), {"": cells.to_numpy().tolist()})


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    if pd.isna(value):
        return EMPTY
    return f"{value:.0f}" if value.is_integer() else f"{value:.4g}"
