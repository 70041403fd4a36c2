"""Patterns over the roles of a reply's phrases.

Each phrase is reduced to one symbol for its role, so that a reply becomes a short string, its
*shape*, and a rule of grammar becomes a regular expression. In a pattern `<link>` is a role,
`<link|colon>` either role, and `<!stop|line>` any role but those.

Every repetition must be bounded, or consume what it scans, to keep time linear.
"""

import re
from collections.abc import Mapping
from functools import partial

# The lexicon lists the phrases of these roles, under `words`.
SHARED_ROLES = (
    *("article", "filler", "of", "link", "joiner", "choice", "contrast", "negation", "rejection"),
    *("unit", "coordinate", "final", "conclusion", "correction", "reason", "condition"),
    *("counterfactual", "refusal", "ignored", "figure", "reference", "indefinite"),
    *("undetermined", "vague", "topic", "turn", "request", "unable", "resolving", "speaker"),
    *("step", "objection", "skipped"),
)
GENERATION_ROLES = (
    *("bare", "distance", "intensifier", "place", "pronoun", "possessive", "relative", "saying"),
    *("inner", "label", "offer", "addition", "example", "planning", "commentary", "working"),
    *("degree", "initial", "key", "bearing", "extent", "shortfall", "excess"),
)
RATING_ROLES = (
    *("rating_noun", "rating_verb", "statement", "as", "to", "out_of", "scale", "endorsement"),
    *("other_statement", "original", "quantity", "defines", "anchor", "half"),
    *("others", "aspect", "confidence", "demonstrative", "most_apt", "least_apt", "praise"),
)
_STRUCTURAL_ROLES = (
    *("word", "term", "number", "number_word", "cell", "blank", "comma", "colon", "dash", "quote"),
    *("open", "close", "slash", "equals", "operator", "stop", "question", "line", "paragraph"),
    *("to_figure", "to_reference", "to_pronoun", "item", "top", "hyphen"),
)

SYMBOL = {
    role: chr(0x80 + index)
    for index, role in enumerate(SHARED_ROLES + GENERATION_ROLES + RATING_ROLES + _STRUCTURAL_ROLES)
}
_GROUPS = {
    "unknown": ("word",),
    "word": (
        "word",
        "speaker",
        "others",
        "aspect",
        "topic",
        "turn",
        "step",
        "vague",
        "resolving",
        "objection",
        "praise",
    ),
    "statement": ("statement", "demonstrative"),
    "turn": ("turn", "step"),
    "quantity": ("quantity", "confidence"),
    "anchor": ("anchor", "most_apt", "least_apt"),
    "offer": ("offer", "key"),
    "article": ("article", "indefinite"),
    "filler": ("filler", "inner", "bearing", "degree"),
    "negation": ("negation", "refusal", "undetermined", "unable"),
    "dash": ("dash", "hyphen"),
    "end": ("stop", "question", "line", "paragraph"),
    "break": ("line", "paragraph"),
    "numeral": ("number", "number_word"),
    "object": ("figure", "reference"),
    "target": ("to_figure", "to_reference", "to_pronoun"),
    "and": ("joiner", "choice", "comma", "slash"),
    "padding": (
        "article",
        "indefinite",
        "filler",
        "inner",
        "bearing",
        "degree",
        "of",
        "quote",
        "blank",
    ),
}


def pattern(source: str, symbols: Mapping[str, str] = SYMBOL) -> re.Pattern[str]:
    """Compile a pattern of roles. Spaces in it mean nothing."""
    expanded = re.sub(r"(?<!\?P)<(!?)([a-z_|]+)>", partial(_symbols, symbols), source)
    return re.compile(expanded, re.VERBOSE)


def retag(shape: str, rule: re.Pattern[str], role: str) -> str:
    """Give a new role to the phrases in the rule's first group, wherever the rule matches."""

    def replace(match: re.Match[str]) -> str:
        start, end = match.span(1)
        return (
            shape[match.start() : start] + SYMBOL[role] * (end - start) + shape[end : match.end()]
        )

    return rule.sub(replace, shape)


def _symbols(symbols: Mapping[str, str], match: re.Match[str]) -> str:
    roles = (role for name in match[2].split("|") for role in _GROUPS.get(name, (name,)))
    return "[" + ("^" if match[1] else "") + "".join(symbols[role] for role in roles) + "]"
