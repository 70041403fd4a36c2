"""From an estimate and its error to an interval, a p-value and a verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from spatialrep.core.groups import Row
from spatialrep.core.maps import Map

ALPHA = 0.05
FEWEST_CELLS = 6
COLUMNS = ["estimate", "ci_low", "ci_high", "p_value", "p_holm", "verdict"]
# Sums of equal numbers differ in their last bits, which must not pass for a variance.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Result:
    """An estimate with its 95% interval and p-value. By default, a test cannot be made.

    `largest_plausible` is the size of the 90% interval's end that is farther from 0.
    """

    estimate: float = math.nan
    ci_low: float = math.nan
    ci_high: float = math.nan
    p_value: float = math.nan
    largest_plausible: float = math.inf


@dataclass(frozen=True)
class Finding:
    """A test's result, with the margin for calling it absent and whether its sign matters."""

    result: Result
    margin: float
    has_direction: bool = True


def t_test(estimate: float, variance: float, degrees_of_freedom: float) -> Result:
    """A two-sided test of an estimate against 0. `variance` is its squared standard error."""
    estimate = 0.0 if abs(estimate) < ROUNDING else float(estimate)
    error = math.sqrt(variance)
    if error < ROUNDING:
        return Result(estimate, estimate, estimate, float(estimate == 0), abs(estimate))
    wide, narrow = np.multiply(error, stdtrit(degrees_of_freedom, [1 - ALPHA / 2, 1 - ALPHA]))
    p_value = 2 * stdtr(degrees_of_freedom, -abs(estimate) / error)
    return Result(
        estimate, estimate - wide, estimate + wide, float(p_value), abs(estimate) + narrow
    )


def mean_test(values: Map, scale: float = 1) -> Result:
    """Test the mean of the non-missing values against 0. `scale` changes only the unit."""
    present = scale * values[~np.isnan(values)]
    if present.size < FEWEST_CELLS:
        return Result()
    return t_test(present.mean(), present.var(ddof=1) / present.size, present.size - 1)


def holm(p_values: Sequence[float]) -> Map:
    """The p-values after Holm's correction. A NaN stays NaN, and does not count as a test."""
    raw = np.array(p_values, dtype=float)
    order = np.argsort(raw)[: np.count_nonzero(~np.isnan(raw))]
    adjusted = raw.copy()
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


def judge(family: Sequence[Finding]) -> list[Row]:
    """A table row for each finding, with its verdict after correcting for the whole family."""
    rows: list[Row] = []
    for finding, p_holm in zip(family, holm([f.result.p_value for f in family]), strict=True):
        result = finding.result
        values = result.estimate, result.ci_low, result.ci_high, result.p_value, p_holm
        rows.append(dict(zip(COLUMNS, (*values, _verdict(finding, p_holm)), strict=True)))
    return rows


def _verdict(finding: Finding, p_holm: float) -> str:
    if math.isnan(p_holm):
        return "not_testable"
    if finding.result.largest_plausible <= finding.margin:
        return "absent"
    if p_holm < ALPHA:
        return "reversed" if finding.has_direction and finding.result.estimate < 0 else "present"
    return "inconclusive"
