"""What the tests say of each model, in plain words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from spatialrep.analysis.doubts import describe_doubt, doubted_tasks
from spatialrep.analysis.effects import EFFECTS
from spatialrep.core import temperatures
from spatialrep.core.groups import Row, each_group, select

MOSTLY = 0.5
MISREADINGS = {
    "transposed": "took the first coordinate for the row",
    "rows_from_top": "counted rows from the top",
    "transposed_from_top": "took the first coordinate for the row, counted from the top",
}


class Statement(NamedTuple):
    """One sentence about a model, with the verdict that marks it and any side remark."""

    verdict: str
    text: str
    aside: str = ""


class Summary(NamedTuple):
    """What the report says of one model under one condition."""

    model: str
    condition: str
    source: str
    temperature: str
    statements: list[Statement]


def summarise(tables: Mapping[str, pd.DataFrame]) -> list[Summary]:
    """A summary of each model and condition: at its lowest temperature, and where others differ."""
    summaries = []
    for key, effects in each_group(tables["effects"], ["model", "condition", "source"]):
        effects = effects.sort_values("temperature", kind="stable")
        group = key | {"temperature": effects["temperature"].iloc[0]}
        degree, maps = temperatures.describe(group["temperature"]), _rows_of(tables["maps"], group)
        statements = [
            *_about_doubts(tables["coding"], group),
            *_about_validity(_rows_of(tables["validity"], group)),
            *_about_truth(maps),
            *_about_outside(maps),
            *_about_reading(_rows_of(tables["grid_reading"], group)),
            *_about_effects(effects, degree),
            *_about_contrasts(_rows_of(tables["contrasts"], group)),
        ]
        summaries.append(Summary(**key, temperature=degree, statements=statements))
    return summaries


def _rows_of(table: pd.DataFrame, group: Row) -> pd.DataFrame:
    degree = temperatures.label(group["temperature"])
    return select(table[table["model"] == group["model"]], group["condition"], degree)


def _about_doubts(coding: pd.DataFrame, group: Row) -> list[Statement]:
    rows = select(coding[coding["model"] == group["model"]], group["condition"])
    return [Statement("caution", describe_doubt(task)) for task in doubted_tasks(rows)]


def _about_validity(validity: pd.DataFrame) -> list[Statement]:
    return [
        Statement("caution", f"Only {share:.0%} of its descriptions are valid.")
        if share < MOSTLY
        else Statement("note", f"{share:.0%} of its descriptions are valid.")
        for share in validity["validity"].dropna()
    ]


def _about_truth(maps: pd.DataFrame) -> list[Statement]:
    if (shares := maps.loc[maps["measure"] == "correct", "value"].dropna()).empty:
        return []
    kind = "caution" if shares.mean() < MOSTLY else "note"
    return [Statement(kind, f"{shares.mean():.0%} of its descriptions are true of the cell.")]


def _about_outside(maps: pd.DataFrame) -> list[Statement]:
    outside = maps.loc[maps["measure"] == "outside_probability", "value"].mean()
    text = f"{outside:.0%} of the probability fell outside the options, so the maps say little."
    return [Statement("caution", text)] if outside > MOSTLY else []


def _about_reading(reading: pd.DataFrame) -> list[Statement]:
    return [
        Statement("caution", f"Its ratings suggest that it {MISREADINGS[verdict]}.")
        for verdict in reading["verdict"]
        if verdict in MISREADINGS
    ]


def _about_effects(effects: pd.DataFrame, in_heading: str) -> list[Statement]:
    statements = []
    open_questions: dict[str, list[str]] = {"inconclusive": [], "not_testable": []}
    for key, rows in each_group(effects, ["effect"]):
        tested = rows[rows["verdict"] != "not_testable"].to_dict("records")
        title = EFFECTS[key["effect"]].title.lower().replace(", ", " in the ")
        if not tested:
            open_questions["not_testable"].append(title)
            continue
        is_change = EFFECTS[key["effect"]].against == "lowest_temperature"
        shown, others = (tested, []) if is_change else (tested[:1], tested[1:])
        for row in shown:
            differences = [
                f"{other['verdict']} at {temperatures.describe(other['temperature'])}"
                for other in others
                if other["verdict"] != row["verdict"]
            ]
            degree = temperatures.describe(row["temperature"])
            if degree != in_heading and (not is_change or row["verdict"] == "inconclusive"):
                differences.insert(0, f"at {degree}")
            if row["verdict"] == "inconclusive":
                aside = f" ({'; '.join(differences)})" if differences else ""
                open_questions["inconclusive"].append(title + aside)
                continue
            if isinstance(row["paper_says"], str) and row["paper_says"] != row["verdict"]:
                basis = ", judging by distance" * (EFFECTS[key["effect"]].against == "people")
                differences.append(f"the paper says {row['paper_says']}{basis}")
            statements.append(Statement(row["verdict"], _sentence(row), "; ".join(differences)))
    leads = {"inconclusive": "The data do not settle", "not_testable": "Could not be tested"}
    return statements + [
        Statement(verdict, f"{leads[verdict]}: {'; '.join(titles)}.")
        for verdict, titles in open_questions.items()
        if titles
    ]


def _sentence(row: Mapping[Any, Any]) -> str:
    effect, estimate = row["effect"], row["estimate"]
    higher, lower, same = EFFECTS[effect].sentences or ("", "", "")
    return (same if row["verdict"] == "absent" else higher if estimate > 0 else lower).format(
        size=f"{abs(estimate):.2f}",
        points=f"{100 * abs(estimate):.0f}",
        temperature=temperatures.describe(row["temperature"]),
    )


def _about_contrasts(contrasts: pd.DataFrame) -> list[Statement]:
    tested = contrasts[contrasts["verdict"] != "not_testable"]
    if tested.empty:
        return []
    changed = tested.loc[tested["verdict"] == "present", ["effect", "estimate"]].to_numpy()
    changes = "; ".join(f"{EFFECTS[name].title.lower()} {size:+.2f}" for name, size in changed)
    return [Statement("note", f"Against the paper's prompts: {changes or 'no change was shown'}.")]
