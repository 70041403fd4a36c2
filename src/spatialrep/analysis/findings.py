"""Test the effects in every group."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from spatialrep.analysis import inference
from spatialrep.analysis.effects import CLAIMS, OF_ONE_GROUP
from spatialrep.analysis.estimates import Estimate
from spatialrep.analysis.inference import Finding, judge_named
from spatialrep.analysis.paraphrases import results_of
from spatialrep.config.study import Margins
from spatialrep.core import grid
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Maps
from spatialrep.core.people import People

COLUMNS = [*GROUP, "effect", *inference.COLUMNS]


def find_effects(
    maps: Maps, at_lowest_temperature: Maps | None, people: People, margins: Margins
) -> dict[str, Row]:
    """One group's effects, judged as a family. At the lowest temperature, pass None for it."""
    results = results_of(
        lambda own: {name: e.of(own, people) for name, e in OF_ONE_GROUP.items()}, maps
    )
    if at_lowest_temperature:
        results |= results_of(_changes_with_temperature, maps, at_lowest_temperature)
    return judge_named(
        {
            name: Finding(result, CLAIMS[name].margin(margins), has_direction=name in OF_ONE_GROUP)
            for name, result in results.items()
        }
    )


def _changes_with_temperature(maps: Maps, at_lowest: Maps) -> dict[str, Estimate]:
    return {
        name: effect.between([maps], [at_lowest])
        for name, effect in CLAIMS.items()
        if name not in OF_ONE_GROUP
    }


def effects_table(
    maps: pd.DataFrame, people: People, names_in_paper: Mapping[str, str], margins: Margins
) -> pd.DataFrame:
    """Each group's effects, beside what the paper says and people's own value."""
    in_people = {
        name: effect.of(getattr(people, effect.in_people).maps, people).value
        for name, effect in CLAIMS.items()
        if effect.in_people
    }
    rows = [
        {
            **key,
            "effect": name,
            **found,
            "paper_says": claim.about(names_in_paper.get(key["model"])),
            "paper_claim": claim.text,
            "people": in_people.get(name, np.nan) if group.size == grid.PAPER_SIZE else np.nan,
        }
        for key, group, lowest in _with_lowest_temperature(maps)
        for name, found in find_effects(group, lowest, people, margins).items()
        if (claim := CLAIMS[name].claim)
    ]
    return pd.DataFrame(rows, columns=[*COLUMNS, "paper_says", "paper_claim", "people"])


def _with_lowest_temperature(maps: pd.DataFrame) -> Iterator[tuple[Row, Maps, Maps | None]]:
    for _, series in each_group(maps, ["model", "condition"]):
        lowest = series["temperature"].min()
        at_lowest = Maps(series[series["temperature"] == lowest])
        for key, rows in each_group(series):
            # A provider's default is never above the lowest.
            yield key, Maps(rows), at_lowest if key["temperature"] > lowest else None
