"""Where a study's numbers come from: the software's versions, and each model's replies."""

import platform
from importlib.metadata import version

import pandas as pd

PACKAGES = ("spatialrep", "snakemake", "litellm", "pandas", "numpy", "scipy", "matplotlib")


def versions() -> dict[str, str]:
    """The installed versions of Python and of the packages that the results depend on."""
    return {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}


def days_of(trials: pd.DataFrame) -> str:
    """The day on which these replies were given, or the first and the last. Empty if unknown."""
    days = trials["time"].dropna().str[:10]
    return "" if days.empty else " to ".join(dict.fromkeys([days.min(), days.max()]))


def versions_of(trials: pd.DataFrame) -> str:
    """The versions of the model that gave these replies. Empty if unknown."""
    return ", ".join(sorted(trials["model_version"].dropna().unique()))
