"""What the coder knows of a language besides its lexicon, and whether a reply is in it."""

import re
from collections.abc import Collection, Container
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from pathlib import Path

import yaml

from spatialrep.coding.grammar import SYMBOL
from spatialrep.coding.languages import LANGUAGES
from spatialrep.coding.rewrites import Rewrites, compile_rewrites
from spatialrep.core.errors import InputError
from spatialrep.core.trials import TASKS

ENGLISH = "en"
_FILE = "languages/*/language.yaml"
_HEAD = {"first": slice(1), "last": slice(-1, None), "none": slice(0)}
_SHORTEST_PROSE = 6


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    doubt: str
    common: frozenset[str]
    foreign: frozenset[str]
    script: re.Pattern[str]  # Finds the words that are its own by their letters alone.
    head: slice  # The word that may stand for a name of several.
    compound: str  # How a number such as 85 is spelled.
    lower_case: dict[str, str]
    in_english: dict[str, str]
    rewrites: dict[str, Rewrites]


@cache
def load_language(code: str) -> Language:
    if code not in LANGUAGES:
        raise InputError(
            f"Replies in the language {code!r} cannot be coded; choose from {', '.join(LANGUAGES)}."
        )
    text = (Path(__file__).parent / _FILE.replace("*", code)).read_text(encoding="utf-8")
    data = yaml.load(text, yaml.BaseLoader)
    common, foreign = frozenset(data.get("common", ())), frozenset(data.get("foreign", ()))
    if code != ENGLISH:
        english = load_language(ENGLISH)
        foreign |= english.common | english.foreign
    return Language(
        code,
        f"may not be {data['name']}",
        common,
        foreign - common,
        re.compile(data.get("script", "(?!)")),
        _HEAD[data["head"]],
        data["compound"],
        {word: SYMBOL[role] for word, role in data["lower_case"].items()},
        data.get("in_english", {}),
        {task: compile_rewrites(data.get("both", {}), data.get(task, {})) for task in TASKS},
    )


def may_be_foreign(
    words: list[str], language: Language, known: Container[str], names: Collection[str]
) -> bool:
    """`known` holds the lexicon's words, and `names` those of the objects, in any language."""
    distinct = set(words).difference(names)
    own = len(distinct & language.common)
    foreign = len(distinct & language.foreign)
    if unusual := [*filter(str.isalpha, filterfalse(str.isascii, distinct))]:
        others = [*filterfalse(language.script.search, unusual)]
        own += len(unusual) - len(others)
        foreign += sum(word[0] != "δ" for word in others)  # A Greek delta is notation.
    if foreign > own:
        return True
    if own > 2:
        return False
    # Prose in any other language, which may still quote a few words of this one.
    prose = [word for word in distinct if word.isalpha() and len(word) > 1]
    unknown = sum(word not in known for word in prose)
    return unknown >= _SHORTEST_PROSE * (1 + own * 2) and unknown > 0.75 * len(prose)
