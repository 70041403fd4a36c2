"""From the configuration's baselines to people's coded replies and maps."""

import logging
from collections.abc import Mapping, Sequence

import pandas as pd

from spatialrep.analysis.measures import maps_of_group
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.rating import OFF_SCALE
from spatialrep.coding.review.readings import override, read_readings
from spatialrep.coding.table import code_replies
from spatialrep.config.conditions import Condition
from spatialrep.config.people import Baseline
from spatialrep.config.study import Coding
from spatialrep.core.errors import InputError
from spatialrep.core.trials import as_replies
from spatialrep.sources.baselines import COLUMNS, read_baseline
from spatialrep.sources.participants import read_participants

log = logging.getLogger(__name__)

MOST_OFF_SCALE = 0.05  # more than slips of the finger would explain


def code_participants(
    baselines: Sequence[Baseline], conditions: Mapping[str, Condition], settings: Coding
) -> pd.DataFrame:
    """The replies of every baseline that has `trials`, with the coder's codes."""
    parts = [read_participants(each, conditions) for each in baselines if each.trials]
    replies = pd.concat(parts or [as_replies(pd.DataFrame()).assign(participant=0)])
    coded = code_replies(replies, load_lexicon(settings.lexicon), settings.validity)
    return coded.reset_index(drop=True)


def reviewed(coded: pd.DataFrame, settings: Coding) -> pd.DataFrame:
    """Participants' replies with a reader's corrections."""
    return override(coded, read_readings(settings.review), settings.validity)


def baselines_table(baselines: Sequence[Baseline], replies: pd.DataFrame) -> pd.DataFrame:
    """A row for each cell of each study's maps. `n` is known where there are participants."""
    parts = [
        _maps_of(each, replies[replies["model"] == each.name])
        if each.trials
        else read_baseline(each)
        for each in baselines
    ]
    return pd.concat(parts).reindex(columns=["baseline", *COLUMNS, "n"])


def _maps_of(baseline: Baseline, replies: pd.DataFrame) -> pd.DataFrame:
    ratings = replies[replies["task"] == "rating"]
    off = ratings[ratings["doubt"] == OFF_SCALE]
    if len(off) > max(1, MOST_OFF_SCALE * len(ratings)):
        lowest, highest = off[["scale_lowest", "scale_highest"]].iloc[0]
        raise InputError(
            f"{baseline.trials}: {len(off):,} of {len(ratings):,} ratings are off the scale of "
            f"{lowest} to {highest}. Give the baseline `{baseline.name}` the `scale` that its "
            "participants used."
        )
    for task, rows in replies.groupby("task"):
        is_uncoded = ~rows["status"].isin(["ok", "invalid"])
        if unsure := (((rows["doubt"] != "") | is_uncoded) & ~rows["overridden"]).sum():
            log.warning(
                "WARNING: %s: %d of %d %s replies are doubtful or have no code (%d are off the "
                "scale). The doubtful ones are in results/review.xlsx.",
                *(baseline.name, unsure, len(rows), task, (rows["doubt"] == OFF_SCALE).sum()),
            )
    maps = pd.DataFrame(map(dict, maps_of_group(replies))).dropna(subset="value")
    return maps.assign(baseline=baseline.name)
