"""Choose the people that the scores, the effects and the figures are measured against."""

import pandas as pd

from spatialrep.config.people import HAYWARD_TARR, LOGAN_SADLER
from spatialrep.core.maps import by_baseline
from spatialrep.core.people import People, Study


def choose_people(baselines: pd.DataFrame) -> People:
    """Hayward & Tarr's people, who rated no false statement, and for ratings Logan & Sadler's."""
    studies = {name: Study(name, maps) for name, maps in by_baseline(baselines).items()}
    return People(studies[HAYWARD_TARR], studies[LOGAN_SADLER], studies[HAYWARD_TARR])
