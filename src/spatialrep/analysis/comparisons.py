"""How each pair of models differs, at one temperature and under one condition."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations

import pandas as pd

from spatialrep.analysis import inference, scores
from spatialrep.analysis.effects import OF_ONE_GROUP
from spatialrep.analysis.estimates import Estimate
from spatialrep.analysis.inference import Finding, judge
from spatialrep.analysis.paraphrases import results_of, scores_and_effects
from spatialrep.config.study import Margins
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Maps, on_shared_cells
from spatialrep.core.people import People

COLUMNS = [*GROUP, "other_model", "effect", *inference.COLUMNS]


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

    estimates = lru_cache(maxsize=2 * len(groups))(partial(scores_and_effects, people=people))

    def differences(*pair: Maps) -> dict[str, Estimate]:
        first, second = map(estimates, on_shared_cells(pair))
        return {name: first[name] - second[name] for name in first}

    limits = dict.fromkeys(scores.SCORES, scores.MARGIN)
    limits |= {name: effect.margin(margins) for name, effect in OF_ONE_GROUP.items()}
    families: dict[str, list[Finding]] = {name: [] for name in limits}
    for pair in combinations(groups, 2):
        for name, result in results_of(differences, *pair).items():
            families[name].append(Finding(result, limits[name], has_direction=False))
    return [
        dict(zip(families, rows, strict=True))
        for rows in zip(*map(judge, families.values()), strict=True)
    ]
