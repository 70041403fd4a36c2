"""Load the coder's words from YAML, with a user's additions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import yaml

from spatialrep.coding.grammar import GENERATION_ROLES, RATING_ROLES, SHARED_ROLES, SYMBOL
from spatialrep.coding.text import plain, split_words
from spatialrep.config.yaml_files import checked_yaml
from spatialrep.core import thinking
from spatialrep.core.errors import InputError
from spatialrep.core.grid import AXES, DIRECTIONS

_SHIPPED = Path(__file__).with_name("lexicon.yaml")
_LAYOUT = {
    "terms": (*DIRECTIONS, *AXES, "other"),
    "numbers": tuple(str(number) for number in range(11)),
    "thinking": ("opens", "closes"),
    "words": SHARED_ROLES,
    "generation": GENERATION_ROLES,
    "rating": RATING_ROLES,
}


class Entry(NamedTuple):
    """A phrase's role, and for a term or a number word the list that it is in."""

    symbol: str
    meaning: str = ""


# From a word to the entry of the phrase that ends there, and to the words that may follow.
Vocabulary = dict[str, tuple[Entry | None, "Vocabulary"]]
_Lists = list[tuple[str, str, list[str]]]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The phrases that the coder knows in each task, and the marks around a model's thinking."""

    generation: Vocabulary
    rating: Vocabulary
    thinking_marks: re.Pattern[str]
    thinking_openers: frozenset[str]


def load_lexicon(extension: str | Path | None = None) -> Lexicon:
    """The shipped lexicon. An extension adds phrases, and wins where it lists a shipped one."""
    lists = [("thinking", "opens", [*thinking.OPENS]), ("thinking", "closes", [*thinking.CLOSES])]
    lists += _read(_SHIPPED)
    if extension is not None:
        lists += _read(Path(extension))
    opens, closes = (
        [plain(mark) for _, name, marks in lists if name == end for mark in marks]
        for end in _LAYOUT["thinking"]
    )
    return Lexicon(
        generation=_vocabulary(lists, ("words", "numbers", "terms", "generation")),
        rating=_vocabulary(lists, ("terms", "words", "numbers", "rating")),
        thinking_marks=re.compile("|".join(map(re.escape, opens + closes))),
        thinking_openers=frozenset(opens),
    )


def with_phrase(vocabulary: Vocabulary, words: list[str], entry: Entry) -> Vocabulary:
    """A vocabulary that also has this phrase. The original stays as it is."""
    present, following = vocabulary.get(words[0], (None, {}))
    if len(words) == 1:
        return {**vocabulary, words[0]: (entry, following)}
    return {**vocabulary, words[0]: (present, with_phrase(following, words[1:], entry))}


def _vocabulary(lists: _Lists, sections: tuple[str, ...]) -> Vocabulary:
    vocabulary: Vocabulary = {}
    for section, name, phrases in lists:
        if section not in sections:
            continue
        role = {"terms": "term", "numbers": "number_word"}.get(section)
        for phrase in phrases:
            words, _ = split_words(plain(phrase))
            entry = Entry(SYMBOL[role], name) if role else Entry(SYMBOL[name])
            if name == "intensifier":  # It keeps its meaning, for where it is a term after all.
                known, _ = vocabulary.get(words[0], (None, {}))
                entry = Entry(entry.symbol, known.meaning if known else "")
            vocabulary = with_phrase(vocabulary, words, entry)
    return vocabulary


def _read(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The file's lists as (section, name, phrases), with sections in the layout's order."""
    try:
        # The base loader keeps "on", "no" and "7" as the words that they are.
        content = yaml.load(checked_yaml(path), yaml.BaseLoader)
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read the lexicon {path}: {error}") from error
    sections = _mapping(content, tuple(_LAYOUT), f"Lexicon {path}")
    for section, names in _LAYOUT.items():
        where = f"Lexicon {path}, {section}"
        for name, phrases in _mapping(sections.get(section), names, where).items():
            if not isinstance(phrases, list):
                raise InputError(f"{where}.{name}: expected a list of phrases.")
            for phrase in phrases:
                usable = isinstance(phrase, str) and (
                    phrase.strip() if section == "thinking" else split_words(plain(phrase))[0]
                )
                if not usable:
                    raise InputError(f"{where}.{name}: {phrase!r} is not a word or phrase.")
            yield section, name, phrases


def _mapping(content: object, keys: tuple[str, ...], where: str) -> dict[str, object]:
    if not content:
        return {}
    if not isinstance(content, dict):
        raise InputError(f"{where}: expected a mapping with keys from {', '.join(keys)}.")
    for key in content:
        if key not in keys:
            raise InputError(f"{where}: unknown key {key!r}; choose from {', '.join(keys)}.")
    return content
