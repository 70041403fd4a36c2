"""The data behind the report's maps: every map, and as many replies as a page can carry."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from spatialrep.config.people import study_name
from spatialrep.core import grid, temperatures
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Map, Maps
from spatialrep.core.people import People
from spatialrep.report.numbers import decimal

MOST_REPLIES = 30_000
MOST_CHARACTERS = 15_000_000
LONGEST_REPLY = 4000
CELL = ["task", "relation", "x", "y"]


class _Measure(NamedTuple):
    name: str
    unit: str = "share of replies"
    scale: str = "share"
    people: str = "naming"  # which of the `People` it is set beside


_MEASURES = {
    "mean_rating": _Measure("Rating", "mean rating", "rating", "rating"),
    "first_term": _Measure("First term"),
    "any_term": _Measure("Any term"),
    "correct": _Measure("True descriptions"),
    "axis_rating": _Measure("Rating of what is true", "mean rating", "rating", "axial"),
    "mean_of_opposites": _Measure("Mean of opposite ratings", "mean rating", "rating", "rating"),
    "term_probability": _Measure("Next word", "probability"),
    "outside_probability": _Measure("Outside the options", "probability"),
}


def explorer_data(
    tables: Mapping[str, pd.DataFrame], trials: pd.DataFrame, people: People, ranking: Sequence[Row]
) -> dict[str, Any]:
    """The maps of models and people, and the replies behind each cell, ready for JSON."""
    trials = trials.assign(relation=trials["relation"].fillna(""))
    shown = _sample(trials)
    replies = {_label(key): _replies_by_cell(rows) for key, rows in each_group(shown)}
    groups = {
        _label(key): {
            "id": key["model"],
            "name": key["model"],
            "condition": key["condition"],
            "temperature": temperatures.label(key["temperature"]),
            "source": key["source"],
            "cells": replies.get(_label(key), {}),
            **_maps(Maps(rows)),
        }
        for key, rows in each_group(tables["maps"])
    }
    sources = [*groups.values()] + [
        {"id": _id_of(name), "name": study_name(name), "isPeople": True}
        | {"condition": "", "temperature": "", **_maps(Maps(rows))}
        for name, rows in (
            (str(n), own) for n, own in tables["baselines"].groupby("baseline", sort=False)
        )
    ]
    ranked = [list(groups).index(_label(row)) for row in ranking]
    return {
        "sources": sources,
        "measures": {
            name: each._asdict() | {"people": _id_of(getattr(people, each.people).name)}
            for name, each in _MEASURES.items()
        },
        "opening": _opening(sources, [*ranked, *range(len(sources))]),
        "replies": len(trials),
        "shown": len(shown),
    }


def _id_of(baseline: str) -> str:
    """No model's name starts with a bracket."""
    return f"(people) {baseline}"


def _label(key: Row) -> tuple[str, str, str]:
    return key["model"], temperatures.label(key["temperature"]), key["condition"]


def _opening(sources: Sequence[Row], order: Sequence[int]) -> dict[str, Any]:
    """The best model's first map that is not the same everywhere. People's always vary."""
    return next(
        {"source": index, "measure": each["measure"], "relation": each["relation"]}
        for index in order
        for each in sources[index]["maps"]
        if len(set(each["values"]) - {None}) > 1
    )


def _maps(maps: Maps) -> dict[str, Any]:
    return {
        "layout": asdict(maps.layout),
        "maps": [
            {
                "measure": measure,
                "relation": relation,
                "layout": asdict(maps.layout),
                "values": _as_list(values),
                "counts": _as_list(maps.counts().array(measure, relation)),
                "tasks": tasks,
            }
            for measure in _MEASURES
            for relation, values, tasks in _of_measure(maps, measure)
            if not np.isnan(values).all()
        ],
    }


def _of_measure(maps: Maps, measure: str) -> Iterator[tuple[str, Map, list[str]]]:
    """Each map, with the task and relation of the replies that it comes from."""
    joined = {"axis_rating": maps.axis_ratings, "mean_of_opposites": maps.mean_of_opposites}
    for axis, pair in grid.AXES.items() if measure in joined else ():
        yield axis, joined[measure](axis), [f"rating|{direction}" for direction in pair]
    for relation in maps.relations(measure):
        is_rated = measure in ("mean_rating", "outside_probability") and relation != "any"
        task = f"rating|{relation}" if is_rated else "generation|"
        yield relation, maps.array(measure, relation), [task]


def _as_list(values: Map) -> list[float | None]:
    """Not rounded, so that the page rounds each number only once."""
    return [
        None if np.isnan(each) else int(each) if each.is_integer() else each
        for each in values.ravel().tolist()
    ]


def _sample(trials: pd.DataFrame) -> pd.DataFrame:
    """As many replies as the page can carry: equally many from each cell, and at least one."""
    lengths = trials["reply"].str.len().clip(upper=LONGEST_REPLY)
    ordered = trials[[*GROUP, *CELL, "repeat"]].sort_values("repeat", kind="stable")
    cells = ordered.groupby([*GROUP, *CELL], dropna=False, sort=False)
    rank, totals = cells.cumcount(), cells["repeat"].transform("size")
    so_far = lengths.groupby(rank).agg(["size", "sum"]).cumsum()
    fitting = ((so_far["size"] <= MOST_REPLIES) & (so_far["sum"] <= MOST_CHARACTERS)).sum()
    return trials.loc[rank.index[rank < max(1, fitting)]].assign(total=totals)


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
        return ", ".join(f"{option}: {decimal(share)}" for option, share in shares.items())
    rating = "" if pd.isna(trial["rating"]) else f"rating {trial['rating']:g}"
    reader = "coded by a reader" if trial["overridden"] else ""
    parts = trial["status"].replace("_", " "), trial["classes"], trial["directions"], rating, reader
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
