"""How each pair of models differs, at one temperature and under one condition."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import pandas as pd

from spatialrep.analysis import inference, scores
from spatialrep.analysis.effects import CLAIMS
from spatialrep.analysis.estimates import Estimate
from spatialrep.analysis.inference import Finding, judge, significance
from spatialrep.config.study import Margins
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Maps, on_shared_cells
from spatialrep.core.people import People

COLUMNS = [*GROUP, "other_model", "effect", *inference.COLUMNS]
COMPARED = {
    name: effect for name, effect in CLAIMS.items() if effect.against != "lowest_temperature"
}


def comparisons_table(maps: pd.DataFrame, people: People, margins: Margins) -> pd.DataFrame:
    """Each model minus each later one, in every score and effect."""
    rows = []
    for _, rivals in each_group(maps, ["temperature", "condition"]):
        keys, groups = zip(*((key, Maps(own)) for key, own in each_group(rivals)), strict=True)
        for (key, other), found in zip(
            combinations(keys, 2), compare(groups, people, margins), strict=True
        ):
            rows += [
                {**key, "other_model": other["model"], "effect": name, **row}
                for name, row in found.items()
            ]
    return pd.DataFrame(rows, columns=COLUMNS)


def compare(groups: Sequence[Maps], people: People, margins: Margins) -> list[dict[str, Row]]:
    """Each pair's differences on the cells that both have, corrected for the number of pairs."""

    @lru_cache(maxsize=len(groups) + 2)
    def estimates(maps: Maps) -> dict[str, Estimate]:
        effects = {name: effect.of(maps, people) for name, effect in COMPARED.items()}
        return scores.scores_of(maps, people) | effects

    limits = dict.fromkeys(scores.SCORES, scores.MARGIN)
    limits |= {name: effect.margin(margins) for name, effect in COMPARED.items()}
    families: dict[str, list[Finding]] = {name: [] for name in limits}
    for pair in combinations(groups, 2):
        first, second = map(estimates, on_shared_cells(pair))
        for name, family in families.items():
            family.append(
                Finding(significance(first[name] - second[name]), limits[name], has_direction=False)
            )
    return [
        dict(zip(families, rows, strict=True))
        for rows in zip(*map(judge, families.values()), strict=True)
    ]
