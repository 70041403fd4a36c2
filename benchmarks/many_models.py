"""Every table of statistics for 30 simulated models with eight items each, in one process."""

import resource
import time
from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pandas as pd
from simulation import HABITS, NOISES
from study_folder import ROOT

from spatialrep.config.study import read_study
from spatialrep.core.groups import GROUP
from spatialrep.pipeline.in_memory import TABLES, Tables
from spatialrep.pipeline.plan import Plan


def main() -> None:
    rng = np.random.default_rng(0)
    # A quarter of them lack some ratings, each in other cells.
    kinds = [
        replace(habit, patches=1, paraphrases=8, **noise)
        for noise, habit in product(NOISES.values(), HABITS.values())
    ]
    maps = pd.concat(
        responder.study(rng, model=f"model {number}")
        for number, responder in zip(range(30), cycle(kinds))
    )
    tables = Tables(Plan(read_study([]), ROOT / "resources"), maps.head(0), [])
    cells = maps.groupby([*GROUP, "measure", "relation", "x", "y"], sort=False, as_index=False)
    tables.maps, tables._testable = cells.agg({"value": "mean", "n": "sum"}), maps
    started = time.monotonic()
    for name in TABLES[TABLES.index("likeness") :]:
        before = time.monotonic()
        print(f"{name}: {len(getattr(tables, name))} rows, {time.monotonic() - before:.1f} s")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"in all: {time.monotonic() - started:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
