"""A study: the whole configuration, validated once before any job starts."""

from collections.abc import Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Self

import yaml
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from spatialrep.config.conditions import (
    MAX_TRIALS,
    NAME,
    NAME_ADVICE,
    PAPER,
    Condition,
)
from spatialrep.config.contrasts import Contrast
from spatialrep.config.experiment import Experiment
from spatialrep.config.inheritance import RESERVED, check_inherited_texts, shipped, with_defaults
from spatialrep.config.misstatements import misstatements
from spatialrep.config.models import (
    PUBLISHED_TEMPERATURES,
    ApiModel,
    ConditionNames,
    LocalModel,
    Model,
    ModelEntry,
    PublishedModel,
    RepliesModel,
    Temperatures,
)
from spatialrep.config.people import SHIPPED, Baseline
from spatialrep.config.settings import (
    Settings,
    UsersFile,
    UsersPath,
    is_in_results,
    near_miss,
    unknown,
    validate,
)
from spatialrep.config.yaml_files import checked_yaml
from spatialrep.core.errors import InputError
from spatialrep.core.validity import Rule

_NO_SETTINGS: object = {"models": [{"name": "GPT-4", "published": "wu_deng_2025"}]}


class Coding(Settings):
    """How replies are coded and reviewed."""

    validity: Rule = "strict"
    lexicon: UsersFile | None = None
    review: UsersFile | None = None
    sample_size: NonNegativeInt = 100


class Margins(Settings):
    """The margins within which an effect on shares, or on ratings, counts as absent."""

    share_margin: NonNegativeFloat = 0.05
    rating_margin: NonNegativeFloat = 0.5


class Study(Settings):
    """The configuration, as `config/README.md` describes it."""

    models: list[Model] = Field(min_length=1)
    temperatures: Temperatures = [0.0, 0.5, 1.0]
    conditions: ConditionNames = [PAPER]
    custom_conditions: dict[str, Condition] = {}
    contrasts: list[Contrast] = []
    repeats: PositiveInt = 1
    cache_dir: UsersPath = "cache"
    seed: NonNegativeInt = 0
    coding: Coding = Coding()
    effects: Margins = Margins()
    baselines: list[Baseline] = []
    headline: str | None = None
    experiment: Experiment = Experiment()

    def temperatures_of(self, model: ModelEntry) -> list[float | None]:
        """A model's own temperatures, or else those of the study that it can have."""
        wanted = model.temperatures or self.temperatures
        if isinstance(model, PublishedModel):
            return [temperature for temperature in wanted if temperature in PUBLISHED_TEMPERATURES]
        return wanted

    def lowest_temperature(self, model: ModelEntry) -> float | None:
        """The lowest of a model's temperatures; the provider's default only if it has no other."""
        return min((each for each in self.temperatures_of(model) if each is not None), default=None)

    def narrowed_to(self, name: str, condition: str | None = None) -> Self:
        """The study with just one of the models that are asked, and if given one condition."""
        if not isinstance(model := self.model_called(name), ApiModel | LocalModel):
            raise InputError(f"`{name}` cannot be asked: its entry has no `api` or `local`.")
        model = model.model_copy(update={"conditions": self.conditions_for(name, condition)})
        narrowed = self.model_copy(update={"models": [model]})
        if (trials := narrowed.count_trials()) > MAX_TRIALS:
            raise InputError(
                f"The condition `{condition}` gives `{name}` {_over_the_limit(trials)}. Lower "
                "`repeats`, or use fewer temperatures, objects or cells."
            )
        return narrowed

    def model_called(self, name: str) -> ModelEntry:
        """The entry of a model that a user names."""
        if name not in (models := {model.name: model for model in self.models}):
            raise InputError(unknown("model", name, models))
        return models[name]

    def conditions_for(self, name: str, condition: str | None) -> list[str]:
        """The condition that a user names, or else those of the model that they name."""
        own = self.conditions_of(self.model_called(name))
        if condition not in (None, *self.known_conditions):
            raise InputError(unknown("condition", condition, self.known_conditions))
        if condition and (trials := self.condition(condition).count_trials(1)) > MAX_TRIALS:
            raise InputError(
                f"The condition `{condition}` has {_over_the_limit(trials)}. Give it fewer "
                "objects, relations or paraphrases, or a smaller grid."
            )
        return [condition] if condition else own

    def conditions_of(self, model: ModelEntry) -> list[str]:
        """The names of a model's conditions: its own, or else the study's."""
        if isinstance(model, PublishedModel | RepliesModel):
            return [PAPER]
        return model.conditions or self.conditions

    def schedule(self, model: ModelEntry) -> dict[float | None, list[str]]:
        """The conditions at each temperature. Probabilities are read once, at the lowest."""
        degrees, names = self.temperatures_of(model), self.conditions_of(model)
        lowest = self.lowest_temperature(model)
        sampled = [name for name in names if self.condition(name).readout == "text"]
        return {t: names if t == lowest else sampled for t in degrees if t == lowest or sampled}

    def count_trials(self) -> int:
        """How many trials the study asks of its models, cached ones included."""
        return sum(
            self.condition(name).count_trials(self.repeats)
            for model in self.models
            if isinstance(model, ApiModel | LocalModel)
            for names in self.schedule(model).values()
            for name in names
        )

    def condition(self, name: str) -> Condition:
        """The shipped or custom condition of this name."""
        return self.known_conditions[name]

    @cached_property
    def known_conditions(self) -> dict[str, Condition]:
        """Every shipped and custom condition by name, whether or not the study uses it."""
        conditions = {
            name: validate(Condition, with_defaults(name, {}), f"the shipped condition `{name}`")
            for name in shipped()
        }
        return conditions | self.custom_conditions

    @field_validator("custom_conditions", mode="wrap")
    @classmethod
    def _inherit(cls, custom: object, check: ValidatorFunctionWrapHandler) -> object:
        if not isinstance(custom, dict):
            return check(custom)
        conditions = check({name: with_defaults(name, custom) for name in custom})
        for name, condition in conditions.items():
            check_inherited_texts(name, custom, condition)
            if mistakes := misstatements(condition):
                raise ValueError(f"{name}: {'. Also, '.join(mistakes)}")
        return conditions

    @field_validator("custom_conditions")
    @classmethod
    def _have_names_of_their_own(cls, custom: dict[str, Condition]) -> dict[str, Condition]:
        for name in custom:
            if name in RESERVED:
                raise ValueError(
                    f"`{name}` is shipped; choose another name, with `based_on: {name}`"
                )
            if not NAME.fullmatch(name):
                raise ValueError(f"`{name}` cannot name a folder of figures; {NAME_ADVICE}")
        return custom

    @model_validator(mode="after")
    def _is_consistent(self, info: ValidationInfo) -> Self:
        if is_in_results(self.cache_dir, info):
            raise ValueError("cache_dir: choose a folder outside results/, which is safe to delete")
        baselines = [*SHIPPED, *(each.name for each in self.baselines)]
        if len(set(baselines)) < len(baselines):
            raise ValueError(
                "baselines: two have the same name, or that of a shipped one; rename it"
            )
        self._check_conditions("conditions", self.conditions)
        self._check_conditions("baselines", [b.condition for b in self.baselines if b.condition])
        if self.headline and not any(model.source == "replies" for model in self.models):
            in_use = dict.fromkeys(name for m in self.models for name in self.conditions_of(m))
            if self.headline not in in_use:
                raise ValueError(f"headline: {unknown('condition', self.headline, in_use)}")
        names = [model.name.casefold() for model in self.models]
        for index, model in enumerate(self.models):
            key = f"models[{index}]"
            if names.index(names[index]) < index:
                raise ValueError(f"{key}.name: two models are called `{model.name}`; rename one")
            self._check_conditions(f"{key}.conditions", model.conditions or [])
            if not self.temperatures_of(model):
                raise ValueError(
                    f"{key}.temperatures: the paper has `{model.name}` at 0, 0.5 and 1 only; "
                    "give this entry one of those"
                )
            if isinstance(model, LocalModel) and None in self.temperatures_of(model):
                raise ValueError(f"{key}.temperatures: a local model has no default; give numbers")
        if (trials := self.count_trials()) > MAX_TRIALS:
            raise ValueError(
                f"the study has {_over_the_limit(trials)}. Lower "
                "`repeats`, or split the models, temperatures or conditions between studies"
            )
        return self

    @model_validator(mode="after")
    def _can_make_its_contrasts(self) -> Self:
        names = [*self.known_conditions]
        for index, contrast in enumerate(self.contrasts):
            if contrast.name in names:
                raise ValueError(
                    f"contrasts[{index}].name: `{contrast.name}` names a condition or another "
                    "contrast, whose rows it would be mixed with; rename it"
                )
            names.append(contrast.name)
            if any(m.source == "replies" for m in self.models) or any(
                b.trials for b in self.baselines
            ):
                # A file of replies may hold any condition.
                for name in contrast.conditions:
                    if meant := near_miss(name, self.known_conditions):
                        raise ValueError(
                            f"contrasts[{index}]: unknown condition `{name}`. Did you mean "
                            f"`{meant}`? If it is another one, define it under `custom_conditions`"
                        )
            else:
                self._check_conditions(f"contrasts[{index}]", contrast.conditions)
                if not any({*contrast.conditions} <= {*self.conditions_of(m)} for m in self.models):
                    raise ValueError(
                        f"contrasts[{index}]: no model has all of "
                        f"{', '.join(contrast.conditions)}; list them in `conditions`"
                    )
        return self

    def _check_conditions(self, key: str, names: list[str]) -> None:
        for name in names:
            if name not in self.known_conditions:
                raise ValueError(f"{key}: {unknown('condition', name, self.known_conditions)}")


def _over_the_limit(trials: int) -> str:
    return f"{trials:,} trials, and the limit is {MAX_TRIALS:,}"


def load_study(config: object, folder: Path = Path()) -> Study:
    """Check a configuration, whose paths count from `folder`."""
    return validate(Study, config, "the configuration", folder)


def read_study(paths: Sequence[Path], folder: Path = Path(), **instead: object) -> Study:
    """The study in these files, each laid over those before it as by `--configfile`."""
    config = reduce(_lay_over, map(_read_config, paths), _NO_SETTINGS)
    return load_study(config | instead if isinstance(config, dict) else config, folder)


def _read_config(path: Path) -> object:
    try:
        return yaml.safe_load(checked_yaml(path))
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Run this in the study's folder."
        ) from None
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None


def _lay_over(under: object, over: object) -> object:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _lay_over(under.get(key), value) for key, value in over.items()}
