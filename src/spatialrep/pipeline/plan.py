"""Which files a study consists of. Every path comes from the configuration, never from a glob."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spatialrep.config.models import ApiModel, Entry, LocalModel, PublishedModel, RepliesModel
from spatialrep.config.people import SHIPPED
from spatialrep.config.study import Study
from spatialrep.core import temperatures
from spatialrep.core.names import slug
from spatialrep.pipeline.figure_files import TaskRun
from spatialrep.querying.keys import endpoint_of

# Settings that decide how fast and how dearly a model is asked, but not what it is asked.
LIMITS = {
    "api_key_env",
    "max_concurrency",
    "requests_per_minute",
    "max_usd",
    "timeout",
    "max_attempts",
    "batch_size",
    "vision",
}


@dataclass(frozen=True)
class Plan:
    study: Study

    def model(self, folder: str) -> Entry:
        return next(model for model in self.study.models if slug(model.name) == folder)

    def folders(self, source: str) -> list[str]:
        return [slug(model.name) for model in self.study.models if model.source == source]

    def pattern(self, source: str) -> str:
        """A wildcard constraint that matches the models from a source."""
        return "|".join(map(re.escape, self.folders(source))) or "(?!)"

    def conditions(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.study.condition(name).model_dump(mode="json") for name in names}

    def conditions_in_use(self) -> dict[str, Any]:
        return self.conditions(n for m in self.study.models for n in self.study.conditions_of(m))

    def design(self, folder: str) -> dict[str, Any]:
        conditions = self.conditions(self.study.conditions_of(self.model(folder)))
        return {"conditions": conditions, "repeats": self.study.repeats}

    def conditions_at(self, folder: str, temperature: str) -> list[str]:
        return self.study.schedule(self.model(folder))[temperatures.parse(temperature)]

    def identity(self, folder: str) -> dict[str, Any]:
        """The settings of a model whose change calls for other replies."""
        model = self.model(folder)
        settings = model.model_dump(exclude={*LIMITS, "temperatures", "conditions"})
        return settings | ({"api_base": endpoint_of(model)} if isinstance(model, ApiModel) else {})

    def baselines(self) -> list[dict[str, Any]]:
        return [*SHIPPED, *(baseline.model_dump(mode="json") for baseline in self.study.baselines)]

    def code_files(self) -> list[str]:
        return [
            f"results/codes/{slug(model.name)}/{part}.parquet"
            for model in self.study.models
            for part in self._parts(model)
        ]

    def _parts(self, model: Entry) -> list[str]:
        if isinstance(model, ApiModel | LocalModel):
            return [f"t{temperatures.label(t)}" for t in self.study.schedule(model)]
        return ["file"] if isinstance(model, RepliesModel) else []

    def published(self) -> list[dict[str, Any]]:
        return [
            {
                "name_in_paper": model.name_in_paper,
                "name": model.name,
                "temperatures": self.study.temperatures_of(model),
            }
            for model in self.study.models
            if isinstance(model, PublishedModel)
        ]

    def names_in_paper(self) -> dict[str, str]:
        return {model["name"]: model["name_in_paper"] for model in self.published()}

    def criteria(self) -> dict[str, Any]:
        return {**self.study.effects.model_dump(), "seed": self.study.seed}

    def task_runs(self, listings: Iterable[str]) -> list[TaskRun]:
        """`listings` say what the files of replies hold, which the configuration cannot."""
        listed = [each for path in listings for each in json.loads(Path(path).read_text())]
        return [TaskRun(*each) for each in listed] + [
            TaskRun(condition, temperatures.label(temperature), task)
            for model in self.study.models
            if not isinstance(model, RepliesModel)
            for temperature, conditions in self.study.schedule(model).items()
            for condition in conditions
            for task in self._tasks(condition)
        ]

    def _tasks(self, name: str) -> list[str]:
        condition = self.study.condition(name)
        has_next_word = condition.readout == "probabilities" and "generation" in condition.templates
        return [*condition.templates, *["next_word"] * has_next_word]
