"""Test the effects in every group, and their changes between conditions."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from spatialrep.analysis import inference
from spatialrep.analysis.effects import CLAIMS, CONTRASTS
from spatialrep.analysis.inference import Finding, judge
from spatialrep.config.conditions import PAPER
from spatialrep.config.people import HAYWARD_TARR
from spatialrep.config.study import Criteria
from spatialrep.core import grid
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Maps

COLUMNS = [*GROUP, "effect", *inference.COLUMNS]


def find_effects(
    maps: Maps, at_lowest_temperature: Maps | None, people: Maps, criteria: Criteria
) -> dict[str, Row]:
    """One group's effects, judged as a family. At the lowest temperature, pass None for it."""
    against = {None: (), "people": (people, criteria.seed)} | (
        {"lowest_temperature": (at_lowest_temperature,)} if at_lowest_temperature else {}
    )
    family = {
        name: Finding(
            effect.test(maps, *against[effect.against]),
            effect.margin(criteria),
            has_direction=effect.against != "lowest_temperature",
        )
        for name, effect in CLAIMS.items()
        if effect.test and effect.against in against
    }
    return dict(zip(family, judge(list(family.values())), strict=True))


def effects_table(
    maps: pd.DataFrame,
    baselines: Mapping[str, Maps],
    names_in_paper: Mapping[str, str],
    criteria: Criteria,
) -> pd.DataFrame:
    """Each group's effects, beside what the paper says and people's own value."""
    in_people = {
        name: effect.test(baselines[effect.in_people]).estimate
        for name, effect in CLAIMS.items()
        if effect.test and effect.in_people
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
        for name, found in find_effects(group, lowest, baselines[HAYWARD_TARR], criteria).items()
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


def contrasts_table(maps: pd.DataFrame, criteria: Criteria) -> pd.DataFrame:
    """Each condition against the paper's, for the same model and temperature, paired by cell."""
    rows = []
    for _, conditions in each_group(maps, ["model", "temperature"]):
        is_reference = conditions["condition"] == PAPER
        reference = Maps(conditions[is_reference])
        for key, group in each_group(conditions[~is_reference]):
            changed = Maps(group)
            family = {
                name: Finding(effect.change(changed, reference), effect.margin(criteria), False)
                for name, effect in CONTRASTS.items()
                if effect.change
            }
            judged = zip(family, judge(list(family.values())), strict=True)
            rows += [{**key, "effect": name, **row} for name, row in judged]
    return pd.DataFrame(rows, columns=COLUMNS)
