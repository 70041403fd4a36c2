"""From the configuration's baselines to people's maps."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from spatialrep.analysis.measures import maps_of_group
from spatialrep.analysis.people_checks import check_primaries, gaps_in, readable, warn_of_unread
from spatialrep.analysis.studies import people_of
from spatialrep.coding.scale_checks import check_off_scale, check_people_used_the_scale
from spatialrep.config.conditions import PAPER, Condition
from spatialrep.config.people import SHIPPED, Baseline
from spatialrep.core.maps import MAP_COLUMNS, layout_in
from spatialrep.sources.baselines import read_baseline

log = logging.getLogger(__name__)

COLUMNS = ["baseline", *MAP_COLUMNS, "condition", "is_primary"]


def baselines_table(
    baselines: Sequence[Baseline], conditions: Mapping[str, Condition], replies: pd.DataFrame | None
) -> pd.DataFrame:
    """A row for each cell of each study's maps. `n` is known where there are participants."""
    parts = [
        rows.assign(baseline=each.name, is_primary=each.primary)
        for each in baselines
        for rows in (
            _maps_of(each.name, replies)
            if each.trials and replies is not None
            else [_read(each, conditions)]
        )
    ]
    table = pd.concat(rows for rows in parts if len(rows)).reindex(columns=COLUMNS)
    studies = [study for study in people_of(table).studies if study.is_primary]
    check_primaries([each.name for each in baselines if each.primary], studies)
    for gap in (gap for study in studies for gap in gaps_in(study)):
        log.warning("WARNING: %s", gap)
    return table


def _read(baseline: Baseline, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    layout = conditions[name := baseline.condition or PAPER].geometry
    rows = read_baseline(baseline, layout)
    if not baseline.scale:
        check_people_used_the_scale(baseline.name, rows[rows["measure"] == "mean_rating"], layout)
    return rows.assign(condition=None if baseline.name in SHIPPED else name)


def _maps_of(name: str, everyones: pd.DataFrame) -> Iterator[pd.DataFrame]:
    check_off_scale(own := everyones[everyones["model"] == name])
    for condition, replies in own.groupby("condition", sort=False):
        assumed = replies[replies["scale_is_assumed"]]
        ratings = assumed.assign(value=assumed["rating"])
        check_people_used_the_scale(name, ratings, layout_in(replies))
        warn_of_unread(name, replies)
        rows = [] if (kept := readable(replies)).empty else list(maps_of_group(kept))
        maps = pd.DataFrame(rows, columns=MAP_COLUMNS)
        yield maps.dropna(subset="value").assign(condition=condition)
