"""The paper's Tables 2 and 3: how far a model's map lies from people's."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from spatialrep import grid
from spatialrep.groups import Row, per_group
from spatialrep.maps import GroupMaps, Map


def diff_norm(model: Map, people: Map) -> float:
    """‖L − H‖ / max(‖L‖, ‖H‖) over the cells that both maps have."""
    shared = ~np.isnan(model + people)
    scale = max(np.linalg.norm(model[shared]), np.linalg.norm(people[shared]))
    return float(np.linalg.norm((model - people)[shared]) / scale) if scale else np.nan


def diff_norm_table(maps: pd.DataFrame, baselines: Mapping[str, GroupMaps]) -> pd.DataFrame:
    def compare(rows: pd.DataFrame) -> Iterator[Row]:
        model = GroupMaps(rows)
        for name, people in baselines.items():
            for axis in grid.AXES:
                distance = diff_norm(
                    model.array("first_term", axis), people.array("first_term", axis)
                )
                yield {
                    "baseline": name,
                    "measure": "first_term",
                    "axis": axis,
                    "diff_norm": distance,
                }
            for axis in grid.AXES:
                distance = diff_norm(model.axis_ratings(axis), people.axis_ratings(axis))
                yield {
                    "baseline": name,
                    "measure": "mean_rating",
                    "axis": axis,
                    "diff_norm": distance,
                }

    return per_group(maps, compare, ["baseline", "measure", "axis", "diff_norm"])
