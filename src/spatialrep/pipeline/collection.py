"""Join a study's coded replies into its table of trials."""

import pandas as pd

from spatialrep.analysis.scale_checks import check_off_scale
from spatialrep.core.versions import check_one_version


def check_trials(trials: pd.DataFrame, pooled_versions: dict[str, list[str]]) -> None:
    """Refuse trials whose scale is in doubt, or in which two versions pass for one model."""
    check_off_scale(trials)
    # A model that is asked is checked as its replies arrive.
    of_files = trials.loc[trials["source"] == "replies", ["model", "model_version"]]
    for name, versions in of_files.groupby("model")["model_version"]:
        check_one_version(str(name), versions.dropna().unique(), pooled_versions.get(str(name), ()))
