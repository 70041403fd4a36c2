"""How often the effects' verdicts and intervals are wrong in simulated studies, and their power."""

import argparse

import numpy as np
import pandas as pd
from simulation import BREAKS_THE_TESTS, HUMAN_LIKE, SCENARIOS, Responder, calibrate, power

from spatialrep.analysis.grid_reading import grid_reading_table
from spatialrep.analysis.validity import share_interval
from spatialrep.core.maps import Maps


def other_statistics(responder: Responder, studies: int) -> tuple[float, float]:
    """Coverage of the validity interval, and the share of wrong verdicts on reading the grid."""
    rng = np.random.default_rng(1)
    maps = [responder.study(rng, model=str(number)) for number in range(studies)]
    truth = (responder.horizontal + responder.vertical).mean().round(9)
    intervals = [share_interval(Maps(rows).valid_shares(), 240) for rows in maps]
    right = ["inconclusive", "not_testable"] + ["as_stated"] * bool(np.ptp(responder.ratings))
    wrong = ~grid_reading_table(pd.concat(maps))["verdict"].isin(right)
    return np.mean([low <= truth <= high for low, high in intervals]), wrong.mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000, help="for each responder")
    studies = parser.parse_args().studies
    print(
        f"{studies} studies each; a rate of 5% is good to ±{196 * (0.0475 / studies) ** 0.5:.1f}%"
    )
    for name, responder in {**SCENARIOS, "neighbours agree": BREAKS_THE_TESTS}.items():
        false, coverage = calibrate(responder, studies)
        validity, misread = other_statistics(responder, studies)
        print(
            f"{name:30} false {false:5.1%}, lowest coverage {coverage.min():5.1%} "
            f"({coverage.idxmin()}), validity covered {validity:5.1%}, misread {misread:4.1%}"
        )
    print("\nPower to find a human-sized effect, by repeats")
    by_repeats = {n: power(HUMAN_LIKE, n, studies // 4) for n in (1, 2, 5, 10, 20)}
    print(pd.DataFrame(by_repeats).drop("right_deficit").to_string(float_format="{:.0%}".format))


if __name__ == "__main__":
    main()
