"""The four scores of likeness to people: Lin's concordance for each map, averaged over the maps."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from spatialrep.analysis import trends
from spatialrep.analysis.estimates import Estimate, mean_of_parts
from spatialrep.analysis.similarity import concordance
from spatialrep.core import grid
from spatialrep.core.maps import Map, Maps, true_mask
from spatialrep.core.people import People, StudyOfPeople

MARGIN = 0.05  # within which a difference between two scores is absent
SCORES = ("overall", "rating", "naming", "gradation")
# The scores that each is the mean of.
PARTS = {name: (name,) for name in SCORES} | {"overall": ("rating", "naming")}
_TRENDS: dict[str, Callable[[int], Map]] = {
    "first_term": trends.steepness,
    "mean_rating": trends.quadrants,
}


class Scored(NamedTuple):
    """One map that goes into a score, and people's values in the cells that count."""

    study: StudyOfPeople
    measure: str
    relation: str
    people: Map

    def of(self, maps: Maps) -> Map:
        """A group's own map. On a grid of another size it has no value."""
        if maps.size != len(self.people):
            return np.full_like(self.people, np.nan)
        return maps.array(self.measure, self.relation)


def maps_in(score: str, people: People) -> Iterator[Scored]:
    """The maps of `naming`, `rating` or `gradation`."""
    study, measure = (
        (people.naming, "first_term") if score == "naming" else (people.rating, "mean_rating")
    )
    for relation in grid.AXES if score == "naming" else grid.DIRECTIONS:
        values = study.maps.array(measure, relation)
        if score == "gradation":
            values = np.where(true_mask(relation, len(values)), values, np.nan)
        yield Scored(study, measure, relation, values)


def scores_of(maps: Maps, people: People) -> dict[str, Estimate]:
    """Each score. A map with too few cells is left out of its mean."""
    found = {}
    for name in SCORES[1:]:
        parts = [
            concordance(each.of(maps), each.people, _TRENDS[each.measure](len(each.people)))
            for each in maps_in(name, people)
        ]
        found[name] = mean_of_parts([part for part in parts if not math.isnan(part.value)])
    return {name: mean_of_parts([found[part] for part in PARTS[name]]) for name in SCORES}
