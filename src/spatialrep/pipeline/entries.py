"""The kinds of entry in the catalogue."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from spatialrep.config.conditions import PAPER

TRIALS = "results/trials.parquet"
PARTICIPANTS = "private/participants.parquet"
TABLES = "results/tables"
FIGURES = "results/figures"


@dataclass(frozen=True)
class Entry:
    """Something that one function of the library makes.

    `made_by` is `module:function`. It is text so that reading the catalogue imports nothing.
    `needs` names the function's arguments: `trials`, other entries, or properties of the `Plan`.
    """

    name: str
    made_by: str
    needs: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Output(Entry):
    """An entry that is written under `results/`, with the words that introduce it to a reader.

    It is made once for `each` study, condition, or temperature of a condition, and is then given
    only those rows of its tables. With a `task`, it is made only where some model did that task.
    """

    written_by: ClassVar[str] = ""

    title: str
    caption: str
    each: Literal["study", "condition", "temperature"] = "study"
    task: str | None = None

    def paths(self, condition: str | None = None, temperature: str | None = None) -> list[str]:
        """The files to write. A figure's depend on its condition and its temperature."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Table(Output):
    """A tidy table, as CSV. One with a row for each cell is too long for the report to list."""

    is_listed: bool = True

    def paths(self, condition: str | None = None, temperature: str | None = None) -> list[str]:
        """The one CSV file, which covers every condition and temperature."""
        return [f"{TABLES}/{self.name}.csv"]


@dataclass(frozen=True, kw_only=True)
class File(Output):
    """One file at a path of its own: a table as Parquet, for later steps, or a text."""

    path: str

    def paths(self, condition: str | None = None, temperature: str | None = None) -> list[str]:
        """The one file, which covers every condition and temperature."""
        return [self.path]


@dataclass(frozen=True, kw_only=True)
class Typeset(Output):
    """A table laid out for a manuscript, as LaTeX and Markdown."""

    written_by = "report.typesetting:write_typeset"

    def paths(self, condition: str | None = None, temperature: str | None = None) -> list[str]:
        """The LaTeX and Markdown files, which cover every condition and temperature."""
        return [f"{TABLES}/{self.name}.{suffix}" for suffix in ("tex", "md")]


@dataclass(frozen=True, kw_only=True)
class Plot(Output):
    """A figure, as PNG and PDF. If it shows maps, the report draws its `measures` from the data."""

    written_by = "plots.style:save"

    measures: tuple[str, ...] = ()
    is_minus_people: bool = False

    def paths(self, condition: str | None = None, temperature: str | None = None) -> list[str]:
        """The PNG and PDF files in a condition's folder, named for the temperature if given."""
        folder = "" if condition in (None, PAPER) else f"{condition}/"
        stem = self.name if temperature is None else f"{self.name}_t{temperature}"
        return [f"{FIGURES}/{folder}{stem}.{suffix}" for suffix in ("png", "pdf")]


@dataclass(frozen=True)
class Step:
    """Outputs that one job makes together, because starting a job is what is slow."""

    name: str
    outputs: tuple[Output, ...]
    has_job_per_condition: bool = False
