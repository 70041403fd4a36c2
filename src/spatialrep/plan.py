"""Which files a study consists of. Every path comes from the configuration, never from a glob."""

import re
from dataclasses import dataclass
from typing import Any

from spatialrep import temperatures
from spatialrep.figure_files import Battery
from spatialrep.models import ApiModel, Entry, LocalModel, PublishedModel
from spatialrep.names import slug
from spatialrep.study import Study

# Settings that decide how fast and how dearly a model is asked, but not what it is asked.
LIMITS = {
    "api_key_env",
    "max_concurrency",
    "requests_per_minute",
    "max_usd",
    "price",
    "timeout",
    "max_attempts",
    "batch_size",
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

    def design(self, folder: str) -> dict[str, Any]:
        names = self.study.conditions_of(self.model(folder))
        conditions = {name: self.study.condition(name).model_dump(mode="json") for name in names}
        return {"conditions": conditions, "repeats": self.study.repeats}

    def identity(self, folder: str) -> dict[str, Any]:
        """The settings of a model whose change calls for other replies."""
        return self.model(folder).model_dump(exclude={*LIMITS, "temperatures", "conditions"})

    def code_files(self) -> list[str]:
        return [
            f"results/codes/{slug(model.name)}/t{temperatures.label(temperature)}.parquet"
            for model in self.study.models
            if isinstance(model, ApiModel | LocalModel)
            for temperature in self.study.temperatures_of(model)
        ]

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

    def batteries(self) -> list[Battery]:
        return [
            Battery(condition, temperatures.label(temperature), task)
            for model in self.study.models
            for condition in self.study.conditions_of(model)
            for temperature in self.study.temperatures_of(model)
            for task in ("generation", "rating")
        ]
