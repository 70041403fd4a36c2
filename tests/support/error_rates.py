"""How often verdicts and intervals are wrong, in many simulated studies of one responder."""

import numpy as np
import pandas as pd
from simulation import HUMANS, MARGINS, effects_of

from spatialrep.analysis.comparisons import compare
from spatialrep.analysis.contrasts import find_contrasts
from spatialrep.analysis.grid_reading import grid_reading
from spatialrep.analysis.paraphrases import results_of
from spatialrep.analysis.scores import scores_of
from spatialrep.analysis.validity import share_interval
from spatialrep.core.maps import Maps

FOUND = ["present", "reversed"]


def error_rates(responder, studies, seed=0):
    """The share of studies with each kind of false verdict, and each interval's coverage.

    Each study is tested alone, and against the one before it, from which it does not differ.
    """
    rng = np.random.default_rng(seed)
    drawn = [Maps(responder.study(rng)) for _ in range(studies)]
    rows = [
        {"study": number, "kind": kind, "effect": effect, **row}
        for number, maps in enumerate(drawn)
        for kind, found in _findings(maps, drawn[number - 1]).items()
        for effect, row in found.items()
    ]
    table = pd.DataFrame(rows).dropna(subset="ci_low")
    truth = _truths(responder, table)
    is_false = table["verdict"].isin(FOUND) & (truth * table["estimate"] <= 0)
    by_family = is_false.groupby([table["kind"], table["study"]]).any().groupby("kind").sum()
    right = ["inconclusive", "not_testable"] + ["as_stated"] * bool(np.ptp(responder.ratings))
    false = {
        "effects": by_family["effects"],
        "contrasts": by_family["contrasts"],
        "comparisons": studies * is_false[table["kind"] == "comparisons"].mean(),
        "readings": sum(grid_reading(maps)["verdict"] not in right for maps in drawn),
    }
    covers = (table["ci_low"] <= truth + 1e-9) & (truth - 1e-9 <= table["ci_high"])
    intervals = covers.groupby([table["kind"], table["effect"]])
    # The coverage of an interval that is seldom given cannot be measured.
    return pd.Series(false) / studies, intervals.mean()[intervals.size() >= studies / 4]


def _findings(maps, other):
    scores = {
        name: vars(each)
        for name, each in results_of(lambda own: scores_of(own, HUMANS), maps).items()
    }
    low, high = share_interval(maps.valid_shares(), 240 * max(1, len(maps.paraphrases)))
    validity = {"estimate": np.nanmean(maps.valid_shares()), "ci_low": low, "ci_high": high}
    return {
        "effects": effects_of(maps, other),
        "contrasts": find_contrasts([maps], [other], MARGINS),
        "comparisons": compare([maps, other], HUMANS, MARGINS)[0],
        "scores": scores | {"validity": validity},
    }


def _truths(responder, table):
    """0 where the noiseless maps give 0, and otherwise what the responder gets on average."""
    noiseless = effects_of(responder.expected(), responder.expected())
    real = [effect for effect, row in noiseless.items() if np.nan_to_num(row["estimate"])]
    is_real = (table["kind"] == "scores") | (
        (table["kind"] == "effects") & table["effect"].isin(real)
    )
    return table.groupby(["kind", "effect"])["estimate"].transform("mean").where(is_real, 0)
