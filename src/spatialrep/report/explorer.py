"""The data behind the report's maps: every map, and as many replies as a page can carry."""

import json
from typing import Any

import pandas as pd

from spatialrep.core import temperatures
from spatialrep.core.groups import GROUP, each_group

MOST_REPLIES = 30_000
MOST_CHARACTERS = 15_000_000
LONGEST_REPLY = 4000
CELL = ["task", "relation", "x", "y"]


def explorer_data(
    maps: pd.DataFrame, baselines: pd.DataFrame, trials: pd.DataFrame
) -> dict[str, Any]:
    """The maps of models and people, and the replies behind each cell, ready for JSON."""
    trials = trials.assign(relation=trials["relation"].fillna(""))
    shown = _sample(trials)
    replies = {_label(key): _replies_by_cell(rows) for key, rows in each_group(shown)}
    return {
        "groups": [
            {
                **key,
                "temperature": temperatures.label(key["temperature"]),
                "size": int(rows["grid_size"].iloc[0]),
                "maps": _maps(rows),
                "cells": replies.get(_label(key), {}),
            }
            for key, rows in each_group(maps)
        ],
        "people": [
            {"name": key["baseline"], "maps": _maps(rows.assign(n=0))}
            for key, rows in each_group(baselines, ["baseline"])
        ],
        "replies": len(trials),
        "shown": len(shown),
    }


def _label(key: dict[str, Any]) -> tuple[str, str, str]:
    return key["model"], temperatures.label(key["temperature"]), key["condition"]


def _maps(rows: pd.DataFrame) -> list[dict[str, Any]]:
    return [
        {**key, "cells": cells[["x", "y", "value", "n"]].dropna().round(4).to_numpy().tolist()}
        for key, cells in each_group(rows, ["measure", "relation"])
    ]


def _sample(trials: pd.DataFrame) -> pd.DataFrame:
    """As many replies as the page can carry: equally many from each cell, and at least one."""
    ordered = trials.sort_values("repeat", kind="stable")
    cells = ordered.groupby([*GROUP, *CELL], dropna=False, sort=False)
    rank, lengths = cells.cumcount(), ordered["reply"].str.len().clip(upper=LONGEST_REPLY)
    so_far = lengths.groupby(rank).agg(["size", "sum"]).cumsum()
    fitting = ((so_far["size"] <= MOST_REPLIES) & (so_far["sum"] <= MOST_CHARACTERS)).sum()
    return ordered.assign(total=cells["reply"].transform("size"))[rank < max(1, fitting)]


def _replies_by_cell(trials: pd.DataFrame) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for trial in trials.to_dict("records"):
        prompt = trial["prompt"] if isinstance(trial["prompt"], str) else ""
        name = "|".join(str(trial[part]) for part in CELL)
        cell = cells.setdefault(name, {"prompt": prompt, "total": trial["total"], "replies": []})
        objects = f"{trial['figure']} and {trial['reference']}"
        cell["replies"].append([objects, _code(trial), *_around_evidence(trial)])
    return cells


def _code(trial: dict[Any, Any]) -> str:
    if isinstance(trial["probabilities"], str):
        shares = json.loads(trial["probabilities"])
        return ", ".join(f"{option}: {share:.2f}" for option, share in shares.items())
    rating = "" if pd.isna(trial["rating"]) else f"rating {trial['rating']:g}"
    reader = "coded by a reader" if trial["overridden"] else ""
    parts = trial["status"], trial["classes"], trial["directions"], rating, reader
    return " · ".join(filter(None, parts))


def _around_evidence(trial: dict[Any, Any]) -> list[str]:
    """The text before, of and after the evidence. JavaScript would count the offsets otherwise."""
    reply, evidence, half = trial["reply"], trial["evidence"], LONGEST_REPLY // 2
    start = trial["evidence_start"] if evidence else len(reply)
    parts = [reply[:start], evidence, reply[start + len(evidence) :]]
    if len(reply) <= LONGEST_REPLY:
        return parts
    gap, kept = "\n[… shortened; trials.parquet has the whole reply …]\n", half // 2
    return [text if len(text) <= half else text[:kept] + gap + text[-kept:] for text in parts]
