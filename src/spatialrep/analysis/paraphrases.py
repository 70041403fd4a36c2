"""Whether an estimate holds across a condition's paraphrases."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from spatialrep.analysis.effects import OF_ONE_GROUP
from spatialrep.analysis.estimates import Estimate
from spatialrep.analysis.inference import Result, significance, t_test
from spatialrep.analysis.scores import scores_of
from spatialrep.core.groups import Row, per_group
from spatialrep.core.maps import Maps
from spatialrep.core.people import People

Estimator = Callable[..., Mapping[str, Estimate]]


def results_of(estimator: Estimator, *groups: Maps) -> dict[str, Result]:
    """Test what the estimator gives for these groups: across cells, and across any paraphrases.

    Groups with the same paraphrases are paired by paraphrase. The less sure test counts.
    """
    results = {name: significance(estimate) for name, estimate in estimator(*groups).items()}
    kinds = dict.fromkeys(tuple(group.paraphrases) for group in groups if group.paraphrases)
    by_kind = [
        [
            estimator(
                *(g.paraphrases[number] if tuple(g.paraphrases) == kind else g for g in groups)
            )
            for number in kind
        ]
        for kind in kinds
    ]
    return {
        name: _across(result, [[each[name].value for each in kind] for kind in by_kind])
        for name, result in results.items()
    }


def _across(pooled: Result, by_kind: list[list[float]]) -> Result:
    if not by_kind or math.isnan(pooled.p_value):
        return pooled
    samples = [np.array([value for value in values if not math.isnan(value)]) for values in by_kind]
    if (freedom := min(map(len, samples)) - 1) < 1:
        return Result(pooled.estimate)
    error = np.sqrt([sum(sample.var(ddof=1) / len(sample) for sample in samples)])
    # Pooling averages noise away, so a pooled correlation lies above the mean of its parts.
    around_pooled, around_mean = (
        t_test(round(centre, 12), error, freedom, np.ones(1))
        for centre in (pooled.estimate, samples[0].mean())
    )
    return pooled.or_less_sure(
        replace(around_pooled, p_value=max(around_pooled.p_value, around_mean.p_value))
    )


def scores_and_effects(maps: Maps, people: People) -> dict[str, Estimate]:
    """Everything that can be estimated from one group's maps."""
    return scores_of(maps, people) | {
        name: effect.of(maps, people) for name, effect in OF_ONE_GROUP.items()
    }


def paraphrases_table(maps: pd.DataFrame, people: People) -> pd.DataFrame:
    """Each score and effect in each paraphrase of the groups that have several."""

    def estimates(rows: pd.DataFrame) -> Iterator[Row]:
        for number, own in Maps(rows).paraphrases.items():
            for name, estimate in scores_and_effects(own, people).items():
                yield {"paraphrase": number, "effect": name, "estimate": round(estimate.value, 12)}

    return per_group(maps, estimates, ["paraphrase", "effect", "estimate"])
