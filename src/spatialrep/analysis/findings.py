"""Test the effects in every group, and their changes between conditions."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from spatialrep.analysis import inference
from spatialrep.analysis.effects import CLAIMS, CONTRASTS, Effect
from spatialrep.analysis.inference import Finding, judge, significance
from spatialrep.config.conditions import PAPER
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
    family = {}
    for name, effect in CLAIMS.items():
        if effect.against != "lowest_temperature":
            family[name] = Finding(significance(effect.of(maps, people)), effect.margin(margins))
        elif at_lowest_temperature:
            family[name] = _change(effect, [maps], [at_lowest_temperature], margins)
    return _judged(family)


def find_contrasts(plus: Sequence[Maps], minus: Sequence[Maps], margins: Margins) -> dict[str, Row]:
    """How the mean of some groups differs from that of others, judged as a family."""
    return _judged(
        {name: _change(effect, plus, minus, margins) for name, effect in CONTRASTS.items()}
    )


def _change(
    effect: Effect, plus: Sequence[Maps], minus: Sequence[Maps], margins: Margins
) -> Finding:
    return Finding(
        significance(effect.between(plus, minus)), effect.margin(margins), has_direction=False
    )


def _judged(family: Mapping[str, Finding]) -> dict[str, Row]:
    return dict(zip(family, judge(list(family.values())), strict=True))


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


def contrasts_table(maps: pd.DataFrame, margins: Margins) -> pd.DataFrame:
    """Each condition against the paper's, for the same model and temperature, paired by cell."""
    rows = []
    for _, conditions in each_group(maps, ["model", "temperature"]):
        is_reference = conditions["condition"] == PAPER
        reference = Maps(conditions[is_reference])
        for key, group in each_group(conditions[~is_reference]):
            found = find_contrasts([Maps(group)], [reference], margins)
            rows += [{**key, "effect": name, **row} for name, row in found.items()]
    return pd.DataFrame(rows, columns=COLUMNS)
