"""Which model is most like people: each group's scores, with intervals, ranks and yardsticks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from spatialrep.analysis import yardsticks
from spatialrep.analysis.estimates import FEWEST_CELLS
from spatialrep.analysis.paraphrases import results_of
from spatialrep.analysis.scores import PARTS, SCORES, maps_in, scores_of
from spatialrep.analysis.similarity import concordance_of
from spatialrep.core.groups import Row, per_group
from spatialrep.core.maps import Maps, mean_of_present
from spatialrep.core.people import People

LEAST_COVERAGE = 0.9  # for a rank
COLUMNS = [
    "score",
    "baseline",
    "estimate",
    "ci_low",
    "ci_high",
    "rank",
    "coverage",
    "ideal",
    "people",
]


def likeness_table(maps: pd.DataFrame, people: People, seed: int) -> pd.DataFrame:
    """A row for each group and score. Ranks are within one temperature and condition."""
    table = per_group(maps, lambda rows: _likeness(Maps(rows), people, seed), COLUMNS)
    ranked = table["estimate"].astype(float).round(9).where(table["coverage"] >= LEAST_COVERAGE)
    rivals = ranked.groupby(
        [table[name] for name in ("temperature", "condition", "score")], dropna=False
    )
    return table.assign(rank=rivals.rank(method="min", ascending=False).astype("Int64"))


def _likeness(maps: Maps, people: People, seed: int) -> Iterator[Row]:
    context = {name: _context(name, maps, people, seed) for name in SCORES[1:]}
    for name, result in results_of(lambda own: scores_of(own, people), maps).items():
        parts = [context[part] for part in PARTS[name]]
        yield {
            "score": name,
            "baseline": " + ".join(dict.fromkeys(part["baseline"] for part in parts)),
            "estimate": result.estimate,
            "ci_low": np.maximum(-1, result.ci_low),
            "ci_high": np.minimum(1, result.ci_high),
            "coverage": min(part["coverage"] for part in parts),
            **{each: np.mean([part[each] for part in parts]) for each in ("ideal", "people")},
        }


def _context(score: str, maps: Maps, people: People, seed: int) -> Row:
    """A score's coverage, and its yardsticks on the group's own cells and numbers of trials."""
    ideal, sampled, covered, cells = [], [], 0, 0
    for each in maps_in(score, people):
        shared = ~np.isnan(each.of(maps) + each.people)
        covered, cells = covered + int(shared.sum()), cells + int(np.isfinite(each.people).sum())
        if shared.sum() >= FEWEST_CELLS:
            human, trials = each.people[shared], np.where(shared, each.of(maps.counts()), np.nan)
            ideal.append(
                concordance_of(yardsticks.ideal(each.measure, each.relation)[shared], human)
            )
            draws = yardsticks.people_sampled(each.study, each.measure, each.relation, trials, seed)
            sampled.append(concordance_of(draws, human).mean())
    return {
        "baseline": each.study.name,
        "coverage": covered / max(1, cells),
        "ideal": round(mean_of_present(np.array(ideal, dtype=float)), 12) + 0.0,
        "people": mean_of_present(np.array(sampled, dtype=float)),
    }
