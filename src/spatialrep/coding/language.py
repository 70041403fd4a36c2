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
# Not in a cell such as [4,6], nor in a list such as 1,2,3.
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?<![\[(,]\d,)(?=\d{1,2}(?![\d\])]|,\d))")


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
    variants: dict[int, int]  # The letter that each of its other spellings is read as.
    distinct: re.Pattern[str]  # Finds the words that would become other words that way.
    decimal_comma: bool
    terms_follow: bool  # A direction is named after the object that it is from.

    def respell(self, text: str) -> str:
        """A plain text in the one spelling that is looked up, at the same length."""
        if self.decimal_comma:
            text = _DECIMAL_COMMA.sub(".", text)
        if not self.variants:
            return text
        parts = self.distinct.split(text)
        parts[::2] = [part.translate(self.variants) for part in parts[::2]]
        return "".join(parts)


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
    pairs = data.get("variants", "").split()
    distinct = "|".join(data.get("distinct", ()))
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
        {ord(variant): ord(letter) for variant, letter in pairs},
        re.compile(rf"\b({distinct})\b" if distinct else r"\A(?!)"),
        data.get("decimal_mark") == ",",
        data.get("terms") == "after",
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
