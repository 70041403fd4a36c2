"""The studies of people, and those that the scores, effects and figures are measured against."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from spatialrep.analysis.measures import scores_by_map
from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.core import grid
from spatialrep.core.errors import InputError
from spatialrep.core.maps import Maps
from spatialrep.core.people import Participants, People, StudyOfPeople


def studies_of(
    baselines: pd.DataFrame, replies: pd.DataFrame | None = None
) -> dict[str, StudyOfPeople]:
    """Each study in the baselines table by its name, with any participants among the replies."""
    own = {} if replies is None else dict(iter(replies.groupby("model")))
    studies = {str(name): Maps(rows) for name, rows in baselines.groupby("baseline", sort=False)}
    return {
        name: StudyOfPeople(name, maps, _participants(own[name], maps) if name in own else None)
        for name, maps in studies.items()
    }


def _participants(replies: pd.DataFrame, maps: Maps) -> Participants:
    scores = scores_by_map(replies.set_index(["participant", "x", "y"]))
    return Participants(
        replies["participant"].nunique(),
        {
            (measure, relation): values.astype(float)
            for measure, relation, values in scores
            if measure in ("first_term", "mean_rating") and relation in maps.relations(measure)
        },
        maps.layout.size,
    )


def choose_people(studies: Mapping[str, StudyOfPeople], primary: Sequence[str] = ()) -> People:
    """For each task, the primary study that has it, or else a shipped one.

    Hayward & Tarr's people rated no false statement, so Logan & Sadler's stand for whole maps.
    """
    chosen = [studies[name] for name in primary if name in studies]
    naming = _the_one_with(chosen, "first_term", tuple(grid.AXES))
    rating = _the_one_with(chosen, "mean_rating", grid.DIRECTIONS)
    used = {study.name for study in (naming, rating) if study}
    for name in (name for name in primary if name not in used):
        raise InputError(
            f"The baseline `{name}` is `primary`, but has no first terms, and no ratings of "
            f"{', '.join(grid.DIRECTIONS)}. If its replies could not be coded, review them with: "
            "snakemake --cores 4 private/review.xlsx"
        )
    return People(
        naming or studies[HAYWARD_TARR],
        rating or studies[LOGAN_SADLER],
        rating or studies[HAYWARD_TARR],
    )


def _the_one_with(
    studies: Sequence[StudyOfPeople], measure: str, relations: Sequence[str]
) -> StudyOfPeople | None:
    found = [
        study
        for study in studies
        if np.isfinite([study.maps.array(measure, relation) for relation in relations]).any()
    ]
    if len(found) > 1:
        raise InputError(
            f"The baselines `{found[0].name}` and `{found[1].name}` are both `primary`, and both "
            f"have `{measure}` maps. Keep `primary` on one."
        )
    return found[0] if found else None
