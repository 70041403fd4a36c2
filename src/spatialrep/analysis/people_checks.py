"""What can make a user's own people a poor standard: unread replies, and gaps."""

import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd

from spatialrep.config.people import SHIPPED
from spatialrep.core import grid
from spatialrep.core.maps import Maps
from spatialrep.core.people import People
from spatialrep.core.trials import has_code

log = logging.getLogger(__name__)

_MAPS = {"first terms": ("first_term", grid.AXES), "ratings": ("mean_rating", grid.DIRECTIONS)}


def readable(name: str, replies: pd.DataFrame) -> pd.DataFrame:
    """The replies of those tasks in which the coder, or a reader, is sure of at least half."""
    is_unsure = ((replies["doubt"] != "") | ~has_code(replies)) & ~replies["overridden"]
    for task, unsure in is_unsure.groupby(replies["task"]):
        if unsure.any():
            log.warning(
                "WARNING: %s: %d of %d %s replies are doubtful or have no code%s. The doubtful "
                "ones are in private/review.xlsx.",
                *(name, unsure.sum(), len(unsure), task),
                ", so it has no maps of that task" * bool(unsure.mean() > 0.5),
            )
    return replies[is_unsure.groupby(replies["task"]).transform("mean") <= 0.5]


def gaps_in(name: str, maps: Maps, kinds: tuple[str, ...] = tuple(_MAPS)) -> Iterator[str]:
    """A sentence for each task in which a study has some, but not all, of what a score compares."""
    for kind in kinds:
        measure, relations = _MAPS[kind]
        cells = {
            relation: np.isfinite(maps.array(measure, relation)).sum() for relation in relations
        }
        if 0 < sum(cells.values()) < len(cells) * len(maps.layout.cells):
            counts = ", ".join(f"{count} for {relation}" for relation, count in cells.items())
            yield (
                f"The scores rest on only part of the design: of {len(maps.layout.cells)} cells, "
                f"the {kind} of {name} have {counts}."
            )


def gaps_of(people: People) -> list[str]:
    """The same for the user's own studies among the people that stand for each task."""
    return [
        sentence
        for kind, study in (("first terms", people.naming), ("ratings", people.rating))
        if study.name not in SHIPPED
        for sentence in gaps_in(study.name, study.maps, (kind,))
    ]
