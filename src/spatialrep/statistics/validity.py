"""The paper's Table 1 and Figure 2: how often a reply is valid, and which axis it names first."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from spatialrep import grid
from spatialrep.groups import Row, per_group
from spatialrep.maps import GroupMaps, mean_of_present


def validity_table(maps: pd.DataFrame) -> pd.DataFrame:
    return per_group(maps, _validity, ["validity", *grid.AXES, "n"])


def _validity(rows: pd.DataFrame) -> Iterator[Row]:
    maps = GroupMaps(rows)
    shares = {axis: mean_of_present(maps.array("first_term", axis)) for axis in grid.AXES}
    trials = int(np.nansum(maps.counts("first_term", "vertical")))
    yield {"validity": sum(shares.values()), **shares, "n": trials}
