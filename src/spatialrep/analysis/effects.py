"""Each of the paper's claims as a test, for any group."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from spatialrep.analysis import inference
from spatialrep.analysis.changes import change_in_rating, change_in_validity
from spatialrep.analysis.claims import CLAIMS, paper_says
from spatialrep.analysis.inference import Finding, judge
from spatialrep.analysis.naming_effects import axial_naming, human_likeness, vertical_preference
from spatialrep.analysis.rating_effects import axial_rating, congruence, right_deficit
from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.core import grid
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Maps

COLUMNS = [*GROUP, "effect", *inference.COLUMNS, "paper_says", "paper_claim", "people"]
# Hayward & Tarr have no ratings of false statements, which congruence needs.
IN_PEOPLE = {
    "vertical_preference": (vertical_preference, HAYWARD_TARR),
    "congruence": (congruence, LOGAN_SADLER),
    "right_deficit": (right_deficit, LOGAN_SADLER),
    "axial_rating": (axial_rating, HAYWARD_TARR),
    "axial_naming": (axial_naming, HAYWARD_TARR),
}


@dataclass(frozen=True)
class Criteria:
    """An effect within its margin counts as absent."""

    share_margin: float
    rating_margin: float
    seed: int


def find_effects(
    maps: Maps, coolest: Maps | None, people: Maps, criteria: Criteria
) -> dict[str, Row]:
    """`coolest` is the same model and condition at its lowest temperature, if that is another."""
    shares, ratings = criteria.share_margin, criteria.rating_margin
    family = {
        "vertical_preference": Finding(vertical_preference(maps), shares),
        "congruence": Finding(congruence(maps), ratings),
        "right_deficit": Finding(right_deficit(maps), ratings),
        "axial_rating": Finding(axial_rating(maps), ratings),
        "axial_naming": Finding(axial_naming(maps), shares),
    }
    for axis in grid.AXES:
        family[f"human_likeness_{axis}"] = Finding(
            human_likeness(maps, people, axis, criteria.seed), margin=0
        )
    if coolest is not None:
        change = maps.minus(coolest)
        family["temperature_validity"] = Finding(change_in_validity(change), shares, False)
        family["temperature_rating"] = Finding(change_in_rating(change), ratings, False)
    return dict(zip(family, judge(list(family.values())), strict=True))


def effects_table(
    maps: pd.DataFrame,
    baselines: Mapping[str, Maps],
    names_in_paper: Mapping[str, str],
    criteria: Criteria,
) -> pd.DataFrame:
    in_people = {name: test(baselines[study]).estimate for name, (test, study) in IN_PEOPLE.items()}
    rows = [
        {
            **key,
            "effect": effect,
            **found,
            "paper_says": paper_says(effect, names_in_paper.get(key["model"])),
            "paper_claim": CLAIMS[effect].claim,
            "people": in_people.get(effect, np.nan) if group.size == grid.PAPER_SIZE else np.nan,
        }
        for key, group, coolest in _with_coolest(maps)
        for effect, found in find_effects(group, coolest, baselines[HAYWARD_TARR], criteria).items()
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _with_coolest(maps: pd.DataFrame) -> Iterator[tuple[Row, Maps, Maps | None]]:
    for _, series in each_group(maps, ["model", "condition"]):
        lowest = series["temperature"].min()
        for key, rows in each_group(series):
            is_warmer = key["temperature"] > lowest  # never true of a provider's default
            coolest = Maps(series[series["temperature"] == lowest]) if is_warmer else None
            yield key, Maps(rows), coolest
