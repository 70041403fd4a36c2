"""Make the catalogue's entries. The rules and the Python interface both do it through here."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from spatialrep.core.groups import select
from spatialrep.pipeline.catalogue import INGREDIENTS, STORED, TABLES
from spatialrep.pipeline.entries import TRIALS, Entry, File, Table
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.wiring import Placed
from spatialrep.sheets.tables import as_stored, read_table, write_table


class Workshop:
    """Makes the catalogue's tables and figures from what is `given`, each table only once."""

    def __init__(self, plan: Plan, given: Mapping[str, Any]) -> None:
        self._plan, self._held = plan, dict(given)

    @classmethod
    def with_files(cls, plan: Plan, paths: list[str]) -> "Workshop":
        """A workshop that starts from the trials and tables among these files."""
        names = {each.paths()[0]: name for name, each in STORED.items()} | {TRIALS: "trials"}
        readers: dict[str, Any] = {".csv": read_table, ".parquet": pd.read_parquet}
        given = {
            names[path]: read(path)
            for path in paths
            if path in names and (read := readers.get(Path(path).suffix))
        }
        return cls(plan, given)

    def get(self, name: str) -> Any:
        """The trials, a table, an intermediate, or a property of the plan."""
        if name not in self._held:
            if name not in INGREDIENTS:
                return getattr(self._plan, name)
            made = self.make(INGREDIENTS[name])
            self._held[name] = as_stored(made) if name in TABLES else made
        return self._held[name]

    def make(
        self, entry: Entry, condition: str | None = None, temperature: str | None = None
    ) -> Any:
        """Call the entry's function, on the rows of one condition and temperature if given."""
        arguments = [self.get(name) for name in entry.needs]
        if condition is not None:
            arguments = [
                select(each, condition, temperature) if _has_groups(each) else each
                for each in arguments
            ]
        return _function(entry.made_by)(*arguments)

    def write(self, placed: Placed) -> None:
        """Make an output, and write its files."""
        made = self.make(*placed)
        if isinstance(placed.output, Table):
            write_table(made, placed.paths[0])
            self._held[placed.output.name] = read_table(placed.paths[0])
        elif isinstance(placed.output, File):
            self._held[placed.output.name] = made
            (path := Path(placed.output.path)).parent.mkdir(exist_ok=True)
            if isinstance(made, str):
                path.write_text(made, encoding="utf-8", newline="\n")
            else:
                made.to_parquet(path)
        else:
            _function(placed.output.written_by)(made, placed.paths)


def _has_groups(argument: object) -> bool:
    return isinstance(argument, pd.DataFrame) and "condition" in argument


def _function(name: str) -> Any:
    module, _, function = name.partition(":")
    return getattr(import_module(f"spatialrep.{module}"), function)
