"""Which files a study consists of. Every path comes from the configuration, never from a glob."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from spatialrep.config.conditions import Condition
from spatialrep.config.contrasts import Contrast
from spatialrep.config.models import ApiModel, LocalModel, ModelEntry, PublishedModel, RepliesModel
from spatialrep.config.people import SHIPPED, Baseline
from spatialrep.config.study import Coding, Margins, Study
from spatialrep.core import temperatures
from spatialrep.core.text import digest, slug
from spatialrep.pipeline.task_runs import TaskRun, in_file
from spatialrep.querying.providers.keys import endpoint_of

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
    """What follows from a study's configuration. Catalogue entries may need its properties."""

    study: Study
    resources: Path = Path("resources")

    def model(self, folder: str) -> ModelEntry:
        """The model whose files lie in the folder of this name."""
        return next(model for model in self.study.models if slug(model.name) == folder)

    def folders(self, source: str) -> list[str]:
        """The folder names of the models from one source, such as `api`."""
        return [slug(model.name) for model in self.study.models if model.source == source]

    def pattern(self, source: str) -> str:
        """A wildcard constraint that matches the models from a source."""
        return "|".join(map(re.escape, self.folders(source))) or "(?!)"

    def conditions(self, names: Iterable[str]) -> dict[str, Any]:
        """These conditions as plain data, which Snakemake can compare between runs."""
        return {name: self.study.condition(name).model_dump(mode="json") for name in names}

    def conditions_at(self, folder: str, temperature: str) -> list[str]:
        """The names of the conditions that a model is asked at one temperature."""
        return self.study.schedule(self.model(folder))[temperatures.parse(temperature)]

    def identity(self, folder: str) -> dict[str, Any]:
        """The settings of a model whose change calls for other replies."""
        model = self.model(folder)
        settings = model.model_dump(exclude={*LIMITS, "temperatures", "conditions"})
        if isinstance(model, ApiModel):
            # The dump hides the values of headers, whose change counts too.
            settings |= {"api_base": endpoint_of(model), "params": digest(model.params)}
        return settings

    def code_files(self) -> list[str]:
        """The files of coded replies: one for each model and temperature, or file of replies."""
        return [
            f"results/codes/{slug(model.name)}/{part}.parquet"
            for model in self.study.models
            for part in self._parts(model)
        ]

    def _parts(self, model: ModelEntry) -> list[str]:
        if isinstance(model, ApiModel | LocalModel):
            return [f"t{temperatures.label(t)}" for t in self.study.schedule(model)]
        return ["file"] if isinstance(model, RepliesModel) else []

    @property
    def conditions_in_use(self) -> dict[str, Condition]:
        """The conditions that some model's entry calls for, by name."""
        names = (name for model in self.study.models for name in self.study.conditions_of(model))
        return {name: self.study.condition(name) for name in names}

    @property
    def baseline_entries(self) -> list[Baseline]:
        """The shipped studies of people, then the user's."""
        shipped = [
            Baseline.model_construct(
                name=name, file=str(self.resources / f"human_baseline/{name}.csv"), scale=scale
            )
            for name, scale in SHIPPED.items()
        ]
        return [*shipped, *self.study.baselines]

    @property
    def primary_names(self) -> list[str]:
        """The baselines that stand for people in the scores, the effects and the figures."""
        return [baseline.name for baseline in self.study.baselines if baseline.primary]

    @property
    def conditions_of_people(self) -> dict[str, Condition]:
        """The conditions that participants' trials may name. Without any, a change is no matter."""
        return self.study.known_conditions if self._has_participants else {}

    @property
    def coding_of_people(self) -> Coding:
        """Likewise for how their replies are coded and reviewed."""
        return self.study.coding if self._has_participants else Coding()

    @property
    def _has_participants(self) -> bool:
        return any(baseline.trials for baseline in self.study.baselines)

    @property
    def model_names(self) -> list[str]:
        """The models' names, in the order of the configuration."""
        return [model.name for model in self.study.models]

    @property
    def published_models(self) -> list[PublishedModel]:
        """The paper's models in the study, each with the temperatures at which it is taken."""
        return [
            model.model_copy(update={"temperatures": self.study.temperatures_of(model)})
            for model in self.study.models
            if isinstance(model, PublishedModel)
        ]

    @property
    def names_in_paper(self) -> dict[str, str]:
        """What the paper calls each published model, by its name in the study."""
        return {model.name: model.name_in_paper for model in self.published_models}

    @property
    def paper_maps_file(self) -> Path:
        """The CSV file of the maps that the paper prints."""
        return self.resources / "published/wu_deng_2025_maps.csv"

    @property
    def paper_tables_file(self) -> Path:
        """The CSV file of the numbers in the paper's Tables 1 to 3."""
        return self.resources / "published/wu_deng_2025_tables.csv"

    @property
    def coding_settings(self) -> Coding:
        """The configuration's `coding` block: validity rule, lexicon and review sheet."""
        return self.study.coding

    @property
    def seed(self) -> int:
        """The seed of the review sample and of the statistics' random draws."""
        return self.study.seed

    @property
    def named_contrasts(self) -> list[Contrast]:
        """The contrasts that the configuration defines."""
        return self.study.contrasts

    @property
    def margins(self) -> Margins:
        """The margins within which an effect is absent."""
        return self.study.effects

    def files_behind(self, needs: Iterable[str]) -> list[str]:
        """The input files that these properties of the plan refer to."""
        files: dict[str, list[Any]] = {
            "baseline_entries": [each.file or each.trials for each in self.baseline_entries],
            "paper_maps_file": [self.paper_maps_file],
            "paper_tables_file": [self.paper_tables_file],
            "coding_settings": [self.study.coding.lexicon, self.study.coding.review],
            "coding_of_people": [self.coding_of_people.lexicon, self.coding_of_people.review],
        }
        return [str(path) for need in needs for path in files.get(need, ()) if path]

    @cached_property
    def task_runs(self) -> list[TaskRun]:
        """Each task that some model does, by condition and temperature."""
        files = [model for model in self.study.models if isinstance(model, RepliesModel)]
        return [run for model in files for run in in_file(model, self.study)] + [
            TaskRun(condition, temperatures.label(temperature), task)
            for model in self.study.models
            if not isinstance(model, RepliesModel)
            for temperature, conditions in self.study.schedule(model).items()
            for condition in conditions
            for task in self._tasks(condition)
        ]

    def _tasks(self, name: str) -> list[str]:
        condition = self.study.condition(name)
        has_next_word = condition.readout == "probabilities" and "generation" in condition.tasks
        is_paraphrased = len(condition.wordings) > 1
        return [*condition.tasks, *["next_word"] * has_next_word, *["paraphrases"] * is_paraphrased]
