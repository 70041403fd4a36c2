"""From the configuration's baselines to people's coded replies and maps."""

import logging
from collections.abc import Mapping, Sequence

import pandas as pd

from spatialrep.analysis.measures import maps_of_group
from spatialrep.analysis.people_checks import gaps_in, readable
from spatialrep.analysis.scale_checks import check_off_scale, check_people_used_the_scale
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.review.corrections import override, read_corrections
from spatialrep.coding.table import code_replies
from spatialrep.config.conditions import Condition
from spatialrep.config.people import Baseline
from spatialrep.config.study import Coding
from spatialrep.core.maps import MAP_COLUMNS, Maps
from spatialrep.core.trials import as_replies
from spatialrep.sources.baselines import COLUMNS, read_baseline
from spatialrep.sources.participants import read_participants

log = logging.getLogger(__name__)


def code_participants(
    baselines: Sequence[Baseline], conditions: Mapping[str, Condition], settings: Coding
) -> pd.DataFrame:
    """The replies of every baseline that has `trials`, with the coder's codes."""
    parts = [read_participants(each, conditions) for each in baselines if each.trials]
    replies = pd.concat(parts or [as_replies(pd.DataFrame()).assign(participant=0)])
    coded = code_replies(replies, load_lexicon(settings.lexicon), settings.validity)
    return coded.reset_index(drop=True)


def reviewed(coded: pd.DataFrame, settings: Coding, models: Sequence[str]) -> pd.DataFrame:
    """Participants' replies with a reader's corrections."""
    return override(coded, read_corrections(settings.review, coded, models), settings.validity)


def baselines_table(baselines: Sequence[Baseline], replies: pd.DataFrame) -> pd.DataFrame:
    """A row for each cell of each study's maps. `n` is known where there are participants."""
    check_off_scale(replies)
    parts = [_maps_of(each.name, replies) if each.trials else _read(each) for each in baselines]
    for baseline, rows in zip(baselines, parts, strict=True):
        for gap in gaps_in(baseline.name, Maps(rows)) if baseline.primary else ():
            log.warning("WARNING: %s", gap)
    return pd.concat(rows for rows in parts if len(rows)).reindex(
        columns=["baseline", *COLUMNS, "n"]
    )


def _read(baseline: Baseline) -> pd.DataFrame:
    rows = read_baseline(baseline)
    if not baseline.scale:
        check_people_used_the_scale(baseline.name, rows[rows["measure"] == "mean_rating"])
    return rows


def _maps_of(name: str, everyones: pd.DataFrame) -> pd.DataFrame:
    replies = everyones[everyones["model"] == name]
    assumed = replies[replies["scale_is_assumed"]]
    check_people_used_the_scale(name, assumed.assign(value=assumed["rating"]))
    rows = [] if (kept := readable(name, replies)).empty else list(maps_of_group(kept))
    return pd.DataFrame(rows, columns=MAP_COLUMNS).dropna(subset="value").assign(baseline=name)
