"""From the catalogue to rules: what a step reads, and which files a study has."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from spatialrep.pipeline.catalogue import INGREDIENTS, STEPS, STORED
from spatialrep.pipeline.entries import TRIALS, Entry, Output
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.task_runs import TaskRun

CAPTIONS = Path(".snakemake/captions")


class Needs(NamedTuple):
    """What some entries take from outside: other steps' files, the plan, and code."""

    results: list[str]
    settings: list[str]
    modules: list[str]

    def inputs(self, plan: Plan) -> list[str]:
        """The files that the rule reads: other steps' results, and those that settings name."""
        return [*self.results, *plan.files_behind(self.settings)]

    def values(self, plan: Plan) -> dict[str, Any]:
        """The settings as plain data, which is all that Snakemake can compare between runs."""
        return {name: to_jsonable_python(getattr(plan, name)) for name in self.settings}


def needs_of(outputs: Iterable[Output]) -> Needs:
    """The files, settings and modules that one job needs to make these outputs."""
    own: list[Entry] = list(dict.fromkeys(outputs))
    results, settings = set(), set()
    for entry in own:  # grows as intermediates are found
        for name in entry.needs:
            if name == "trials":
                results.add(TRIALS)
            elif name not in INGREDIENTS:
                settings.add(name)
            elif INGREDIENTS[name] in own:
                continue
            elif name in STORED:
                results.update(STORED[name].paths())
            else:
                own.append(INGREDIENTS[name])
    names = [name for entry in own for name in (entry.made_by, getattr(entry, "written_by", ""))]
    modules = {f"spatialrep.{name.partition(':')[0]}" for name in names if name}
    return Needs(sorted(results), sorted(settings), sorted(modules))


class Placed(NamedTuple):
    """An output for one condition and temperature. Either is None if it covers them all."""

    output: Output
    condition: str | None
    temperature: str | None

    @property
    def paths(self) -> list[str]:
        """The files that the output is written to, for this condition and temperature."""
        return self.output.paths(self.condition, self.temperature)


def study_jobs(task_runs: Iterable[TaskRun]) -> dict[str, list[Placed]]:
    """Everything in the catalogue that a study has, by the name of the rule that makes it."""
    runs = list(task_runs)
    jobs: dict[str, list[Placed]] = {}
    for step in STEPS:
        for output in step.outputs:
            for condition, temperature in dict.fromkeys(_places(output, runs)):
                rule = f"{step.name}_{condition}" if step.has_job_per_condition else step.name
                jobs.setdefault(rule, []).append(Placed(output, condition, temperature))
    return jobs


def study_outputs(task_runs: Iterable[TaskRun]) -> list[Placed]:
    """Everything in the catalogue, for each condition and temperature that has it."""
    return [placed for job in study_jobs(task_runs).values() for placed in job]


def _places(output: Output, runs: list[TaskRun]) -> Iterator[tuple[str | None, str | None]]:
    if output.each == "study":
        yield None, None
        return
    for condition, temperature, task in runs:
        if output.task in (None, task):
            yield condition, temperature if output.each == "temperature" else None


def caption_file(output: Output) -> Path:
    """Write an output's caption to a file, as `snakemake --report` needs, and give its path."""
    path = CAPTIONS / f"{type(output).__name__}-{output.name}.rst"
    if not path.exists() or path.read_text(encoding="utf-8") != output.caption:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(output.caption, encoding="utf-8")
    return path.absolute()
