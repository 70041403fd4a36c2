"""From the configuration's baselines to people's maps."""

import logging
from collections.abc import Sequence

import pandas as pd

from spatialrep.analysis.measures import maps_of_group
from spatialrep.analysis.people_checks import gaps_in, readable
from spatialrep.coding.scale_checks import check_off_scale, check_people_used_the_scale
from spatialrep.config.people import Baseline
from spatialrep.core.maps import MAP_COLUMNS, Maps, layout_in
from spatialrep.sources.baselines import COLUMNS, read_baseline

log = logging.getLogger(__name__)


def baselines_table(baselines: Sequence[Baseline], replies: pd.DataFrame | None) -> pd.DataFrame:
    """A row for each cell of each study's maps. `n` is known where there are participants."""
    parts = [
        _maps_of(each.name, replies) if each.trials and replies is not None else _read(each)
        for each in baselines
    ]
    for baseline, rows in zip(baselines, parts, strict=True):
        for gap in gaps_in(baseline.name, Maps(rows)) if baseline.primary else ():
            log.warning("WARNING: %s", gap)
    return pd.concat(rows for rows in parts if len(rows)).reindex(
        columns=["baseline", *COLUMNS, "n"]
    )


def _read(baseline: Baseline) -> pd.DataFrame:
    rows = read_baseline(baseline)
    if not baseline.scale:
        check_people_used_the_scale(
            baseline.name, rows[rows["measure"] == "mean_rating"], layout_in(rows)
        )
    return rows


def _maps_of(name: str, everyones: pd.DataFrame) -> pd.DataFrame:
    check_off_scale(replies := everyones[everyones["model"] == name])
    assumed = replies[replies["scale_is_assumed"]]
    check_people_used_the_scale(name, assumed.assign(value=assumed["rating"]), layout_in(replies))
    rows = [] if (kept := readable(name, replies)).empty else list(maps_of_group(kept))
    return pd.DataFrame(rows, columns=MAP_COLUMNS).dropna(subset="value").assign(baseline=name)
