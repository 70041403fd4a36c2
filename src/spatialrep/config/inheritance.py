"""The shipped conditions, and what a condition takes from those that it is `based_on`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from spatialrep.config.conditions import PAPER, Condition
from spatialrep.config.settings import unknown

# Any condition that is shipped later gives way to a user's own of its name, which may be older.
RESERVED = (
    *(PAPER, "grammatical", "named_axes", "text_grid", "picture", "step_by_step"),
    *("more_relations", "completion", "digit_probabilities"),
)
# These keys only say what a condition's texts say.
DECLARATIONS = ("language", "rating_scale", "origin")


class Setting(NamedTuple):
    """A key's value, the condition that set it, and what that condition declares."""

    value: Any
    condition: str
    declared: dict[str, Any]


@cache
def shipped() -> dict[str, dict[str, Any]]:
    """The built-in conditions by name, each with only the keys that it sets."""
    text = files("spatialrep.config").joinpath("conditions.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def with_defaults(name: str, custom: Mapping[str, Any]) -> Any:
    """A condition's keys, with the rest filled in from its `based_on` and from the paper."""
    if not isinstance(given := custom.get(name, {}), dict):
        return given
    return {key: setting.value for key, setting in _settings(name, custom).items()}


def _settings(name: str, custom: Mapping[str, Any]) -> dict[str, Setting]:
    defaults = {key: Setting(value, PAPER, {}) for key, value in shipped()[PAPER].items()}
    return defaults | _set_by(name, custom, ())


def _set_by(name: str, custom: Mapping[str, Any], heirs: tuple[str, ...]) -> dict[str, Setting]:
    """What a condition and its bases set. The paper's keys are defaults, and override nothing."""
    if name in custom and name not in heirs[-1:]:
        if name in heirs:
            raise ValueError(f"{name}.based_on: it is based on itself, through `{heirs[-1]}`")
        own = dict(custom[name]) if isinstance(custom[name], dict) else {}
    elif name in shipped():
        own, custom = dict(shipped()[name]) if name != PAPER else {}, {}
    else:
        known = [each for each in shipped() | dict(custom) if each != heirs[-1]]
        raise ValueError(f"{heirs[-1]}.based_on: {unknown('condition', name, known)}")
    bases = own.pop("based_on", [])
    inherited: dict[str, Setting] = {}
    for base in bases if isinstance(bases, list) else [bases]:
        inherited |= _set_by(str(base), custom, (*heirs, name))
    values = {key: setting.value for key, setting in inherited.items()} | own
    declared = {key: values[key] for key in DECLARATIONS if key in values}
    return inherited | {key: Setting(value, name, declared) for key, value in own.items()}


def check_inherited_texts(name: str, custom: Mapping[str, Any], condition: Condition) -> None:
    """Refuse a text that was written for another language, scale or origin than is declared."""
    settings = _settings(name, custom)
    for declaration in DECLARATIONS:
        for key in _texts_that_state(declaration, condition):
            written_for = settings[key].declared.get(declaration)
            if declaration in settings and not _is_same(
                declaration, written_for, settings[declaration].value
            ):
                raise ValueError(
                    f"{name}: it has `{declaration}: {settings[declaration].value}`, but takes its "
                    f"`{key}` from `{settings[key].condition}`, which was not written for that. "
                    f"Give `{name}` its own `{key}`"
                )


def _is_same(declaration: str, written_for: Any, declared: Any) -> bool:
    default = Condition.model_fields[declaration].default
    return bool(
        (written_for or (list(default) if isinstance(default, tuple) else default)) == declared
    )


def _texts_that_state(declaration: str, condition: Condition) -> Iterator[str]:
    """The keys of the texts in use that depend on a declaration."""
    for index, wording in enumerate(condition.wordings):
        texts = wording.texts
        stating = {
            "language": [
                *texts,
                *["wording"] * bool(wording.wording and "rating" in wording.templates),
            ],
            "rating_scale": [key for key in texts if key == "rating_template"],
            "origin": [key for key, text in texts.items() if "{y}" in text],
        }
        replaced = condition.paraphrases[index].replacements if condition.paraphrases else {}
        yield from ("paraphrases" if key in replaced else key for key in stating[declaration])
