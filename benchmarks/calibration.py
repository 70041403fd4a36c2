"""How often verdicts and intervals are wrong in simulated studies, and the tests' power."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product

import pandas as pd
from error_rates import error_rates
from simulation import HABITS, HUMAN_LIKE, NOISES, power

PATCHES = (0, 0.5, 1, 1.5)
MISSING_CELLS = (0, 0.15)


def measure(studies: int, case: tuple[float, str, str, float]) -> dict[str, object]:
    patches, habit, noise, missing = case
    responder = replace(HABITS[habit], patches=patches, missing_cells=missing, **NOISES[noise])
    false, coverage = error_rates(responder, studies)
    about = dict(zip(("σ", "habit", "noise", "missing"), case, strict=True))
    return {**about, **false, "coverage": coverage.min(), "lowest in": " ".join(coverage.idxmin())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=500, help="for each responder")
    parser.add_argument("--patches", type=float, nargs="+", default=PATCHES, help="σ, in cells")
    arguments = parser.parse_args()
    studies, cases = arguments.studies, product(arguments.patches, HABITS, NOISES, MISSING_CELLS)
    print(
        f"{studies} studies each; a rate of 5% is good to ±{196 * (0.0475 / studies) ** 0.5:.1f}%"
    )
    with ProcessPoolExecutor() as pool:
        table = pd.DataFrame(pool.map(partial(measure, studies), cases))
    print("\nFalse verdicts, and the lowest coverage of a 95% interval")
    print(table.round(3).to_string(index=False))
    print("\nPower to find a human-sized effect, by repeats")
    by_repeats = {n: power(HUMAN_LIKE, n, studies // 2) for n in (1, 2, 5, 10, 20)}
    print(pd.DataFrame(by_repeats).drop("right_deficit").to_string(float_format="{:.0%}".format))


if __name__ == "__main__":
    main()
