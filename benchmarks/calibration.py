"""How often verdicts and intervals are wrong in simulated studies, and the tests' power."""

import argparse
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import pandas as pd
from error_rates import error_rates
from simulation import HABITS, HUMAN_LIKE, NOISES, power

PATCHES = (0, 0.5, 1, 1.5)
PARTS = ("cells", "paraphrases", "power")


def measure(studies: int, case: dict[str, Any]) -> dict[str, object]:
    changes = {name: case[name] for name in case.keys() - {"habit", "noise"}}
    responder = replace(HABITS[case["habit"]], **NOISES[case["noise"]], **changes)
    false, coverage = error_rates(responder, studies)
    return {**case, **false, "coverage": coverage.min(), "lowest in": " ".join(coverage.idxmin())}


def cases(**choices: Iterable[object]) -> list[dict[str, object]]:
    return [dict(zip(choices, each, strict=True)) for each in product(*choices.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=500, help="for each responder")
    parser.add_argument("--patches", type=float, nargs="+", default=PATCHES, help="σ, in cells")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    studies = arguments.studies
    print(
        f"{studies} studies each; a rate of 5% is good to ±{196 * (0.0475 / studies) ** 0.5:.1f}%"
    )
    tables = {
        "cells": cases(
            patches=arguments.patches, habit=HABITS, noise=NOISES, missing_cells=(0, 0.15)
        ),
        "paraphrases": cases(
            patches=[1],
            habit=["guesses", "geometric"],
            noise=["all or nothing"],
            paraphrases=[6],
            common_noise=(0, 0.25, 0.75),
        ),
    }
    for part in (part for part in tables if part in arguments.parts):
        with ProcessPoolExecutor() as pool:
            table = pd.DataFrame(pool.map(partial(measure, studies), tables[part]))
        print("\nFalse verdicts, and the lowest coverage of a 95% interval")
        print(table.round(3).to_string(index=False))
    if "power" in arguments.parts:
        print("\nPower to find a human-sized effect, by repeats")
        table = pd.DataFrame({n: power(HUMAN_LIKE, n, studies // 2) for n in (1, 2, 5, 10, 20)})
        print(table.drop("right_deficit").to_string(float_format="{:.0%}".format))


if __name__ == "__main__":
    main()
