"""Which files a study consists of. Every path comes from the configuration, never from a glob."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spatialrep import temperatures
from spatialrep.figure_files import Battery
from spatialrep.models import ApiModel, Entry, LocalModel, PublishedModel, RepliesModel
from spatialrep.names import slug
from spatialrep.people import SHIPPED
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

    def known_conditions(self) -> dict[str, Any]:
        known = self.study.known_conditions()
        return {name: condition.model_dump(mode="json") for name, condition in known.items()}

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
            return [f"t{temperatures.label(t)}" for t in self.study.temperatures_of(model)]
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

    def batteries(self, listings: Iterable[str]) -> list[Battery]:
        """`listings` say what the files of replies hold, which the configuration cannot."""
        listed = [each for path in listings for each in json.loads(Path(path).read_text())]
        return [Battery(*each) for each in listed] + [
            Battery(condition, temperatures.label(temperature), task)
            for model in self.study.models
            if not isinstance(model, RepliesModel)
            for condition in self.study.conditions_of(model)
            for temperature in self.study.temperatures_of(model)
            for task in ("generation", "rating")
        ]
