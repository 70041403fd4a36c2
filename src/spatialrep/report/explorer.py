"""The data behind the report's maps: every map, and as many replies as a page can carry."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from spatialrep.coding.rating import OFF_SCALE
from spatialrep.config.people import study_name
from spatialrep.core import grid, temperatures
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Map, Maps, as_list, true_mask
from spatialrep.core.people import People
from spatialrep.core.rating_scale import SCALE, RatingScale, rescale
from spatialrep.report.numbers import decimal

MOST_REPLIES = 30_000
MOST_CHARACTERS = 15_000_000
LONGEST_REPLY = 4000
CELL = ["task", "relation", "x", "y"]


class _Measure(NamedTuple):
    name: str
    scale: str = "share"
    of_people: str | None = None  # the measure by which people are chosen, if it is another


_MEASURES = {
    "mean_rating": _Measure("Rating", "rating"),
    "first_term": _Measure("First term"),
    "any_term": _Measure("Any term"),
    "correct": _Measure("True descriptions"),
    "axis_rating": _Measure("Rating of what is true", "rating", "mean_rating"),
    "mean_of_opposites": _Measure("Mean of opposite ratings", "rating", "mean_rating"),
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
            **_maps(Maps(rows), people),
        }
        for key, rows in each_group(tables["maps"])
    }
    # No model's name starts with a bracket.
    sources = [*groups.values()] + [
        {"id": f"(people) {study.name}", "name": study_name(study.name), "isPeople": True}
        | {"condition": study.condition or "", "temperature": "", **_maps(study.maps, None)}
        for study in people.studies
    ]
    ranked = [list(groups).index(_label(row)) for row in ranking]
    return {
        "sources": sources,
        "firstOfPeople": len(groups),
        "names": {name: each.name for name, each in _MEASURES.items()},
        "opening": _opening(sources, [*ranked, *range(len(sources))]),
        "replies": len(trials),
        "shown": len(shown),
    }


def _label(key: Row) -> tuple[str, str, str]:
    return (
        key["model"],
        temperatures.label(key.get("asked_at", key["temperature"])),
        key["condition"],
    )


def _opening(sources: Sequence[Row], order: Sequence[int]) -> dict[str, Any]:
    """The best model's first map that is not the same everywhere. People's always vary."""
    return next(
        {"source": index, "measure": each["measure"], "relation": each["relation"]}
        for index in order
        for each in sources[index]["maps"]
        if len(set(each["values"]) - {None}) > 1
    )


def _maps(maps: Maps, people: People | None) -> dict[str, Any]:
    """A map without a value is kept if it was asked for, so that its replies can be read."""
    is_graded = bool(maps.relations("term_probability"))
    return {
        "layout": asdict(maps.layout),
        "maps": [
            {
                "measure": name,
                "relation": relation,
                "scale": "probability" if is_graded and measure.scale == "share" else measure.scale,
                "values": as_list(values),
                "counts": as_list(maps.counts().compared(measure.of_people or name, relation))
                if name != "mean_of_opposites"
                else None,
                "tasks": tasks,
                "people": people and _people_for(maps, measure.of_people or name, relation, people),
            }
            for name, measure in _MEASURES.items()
            for relation, values, tasks in _of_measure(maps, name)
            if not (measure.of_people and np.isnan(values).all())
        ],
    }


def _people_for(maps: Maps, measure: str, relation: str, people: People) -> int | None:
    """The place, among the studies, of the people to show beside a map."""
    study = people.study_for(maps.scene, measure, relation)
    study = study or next(iter(people.who_saw(maps.scene)), None)
    return next((index for index, each in enumerate(people.studies) if each is study), None)


def _of_measure(maps: Maps, measure: str) -> Iterator[tuple[str, Map, list[Any]]]:
    """Each map, with the task and relation of its replies, and any cells to which they are kept."""
    for axis, pair in grid.AXES.items():
        if measure == "axis_rating":
            halves = (np.flatnonzero(true_mask(each, maps.layout)).tolist() for each in pair)
            yield (
                axis,
                maps.axis_ratings(axis),
                [["rating", *each] for each in zip(pair, halves, strict=True)],
            )
        elif measure == "mean_of_opposites":
            yield axis, maps.mean_of_opposites(axis), [["rating", each] for each in pair]
    for relation in maps.relations(measure):
        is_rated = measure in ("mean_rating", "outside_probability") and relation != "any"
        task = ["rating", relation] if is_rated else ["generation", ""]
        yield relation, maps.array(measure, relation), [task]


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
        cell["replies"].append([objects, _code(trial), trial["doubt"], *_around_evidence(trial)])
    return cells


def _code(trial: dict[Any, Any]) -> str:
    if isinstance(trial["probabilities"], str):
        shares = json.loads(trial["probabilities"])
        return ", ".join(f"{option}: {decimal(share)}" for option, share in shares.items())
    rating, scale = "", RatingScale(trial["scale_lowest"], trial["scale_highest"])
    if pd.notna(given := trial["rating"]):
        on_the_map = (
            f" on a scale of {scale}, which is {decimal(rescale(given, *scale))} on the map"
        )
        rating = f"rating {given:g}" + on_the_map * (scale != SCALE)
    reader = "coded by a reader" if trial["overridden"] else ""
    status = trial["status"].replace("_", " ").replace("truncated", "cut off")
    if trial["status"] == "ok":
        status = "valid" * (trial["task"] == "generation")
    if trial["doubt"] == OFF_SCALE:
        status = f"off the scale of {scale}, so left out"
    parts = status, trial["classes"], trial["directions"], rating, reader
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
