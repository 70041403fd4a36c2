"""How language models use spatial words on a 2D grid, compared with people.

The names in `__all__` are the Python interface, which docs/python.md describes.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spatialrep.core.errors import InputError
    from spatialrep.interface import Results, analyse, code, load
    from spatialrep.plots.single_map import plot_map

__all__ = ["InputError", "Results", "analyse", "code", "load", "plot_map"]

_ELSEWHERE = {"InputError": "core.errors", "plot_map": "plots.single_map"}


def __getattr__(name: str) -> object:
    """Import on first use: every job imports this package, and few need all of it."""
    if name not in __all__:
        raise AttributeError(f"module 'spatialrep' has no attribute {name!r}")
    return getattr(import_module(f"spatialrep.{_ELSEWHERE.get(name, 'interface')}"), name)


def __dir__() -> list[str]:
    return __all__
