"""The paper's own numbers: its maps as a source of models, and its tables as a check."""

from pathlib import Path

import pandas as pd

from spatialrep.config.conditions import PAPER
from spatialrep.config.people import HAYWARD_TARR
from spatialrep.core import grid
from spatialrep.core.groups import GROUP
from spatialrep.core.maps import MAP_COLUMNS

# The paper had five object pairs for generation and two for rating. How many of the two gave a
# rating it does not say.
TRIALS_PER_CELL = {"first_term": 5, "any_term": 5, "mean_rating": 2}


def published_maps(
    path: Path, name_in_paper: str, name: str, temperatures: list[float]
) -> pd.DataFrame:
    maps = pd.read_csv(path)
    maps = maps[(maps["model"] == name_in_paper) & maps["temperature"].isin(temperatures)]
    maps = maps.sort_values(
        "temperature", key=lambda column: column.map(temperatures.index), kind="stable"
    )
    return maps.assign(
        model=name,
        condition=PAPER,
        source="published",
        n=maps["measure"].map(TRIALS_PER_CELL),
        grid_size=grid.PAPER_SIZE,
    )[[*GROUP, *MAP_COLUMNS]]


def check_against_paper(
    printed: pd.DataFrame, validity: pd.DataFrame, diff_norm: pd.DataFrame, names: dict[str, str]
) -> pd.DataFrame:
    """Each printed number beside ours. `names` gives the paper's name for each published model."""
    distances = diff_norm[diff_norm["baseline"] == HAYWARD_TARR].query("measure == 'first_term'")
    recomputed = pd.concat(
        [
            validity.assign(quantity="validity", recomputed=validity["validity"]),
            distances.assign(
                quantity="diff_norm_" + distances["axis"], recomputed=distances["diff_norm"]
            ),
        ]
    )
    recomputed = recomputed[recomputed["source"] == "published"]
    recomputed = recomputed.assign(in_paper=recomputed["model"].map(names).astype("str"))
    printed = printed.rename(columns={"model": "in_paper", "value": "published"})
    check = printed.merge(recomputed, on=["in_paper", "temperature", "quantity"])
    return check[[*GROUP, "table", "quantity", "published", "recomputed"]]
