"""Bring the shape of a reply in another language into the form that the shared patterns expect.

A rule is a pattern, and a role for each of its groups. The phrases in a group take that role, or
are dropped if it is `skipped`; an empty group puts the role in, as for an unspoken subject.
No phrase moves, so the evidence for a code is always one stretch of the reply.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from spatialrep.coding.grammar import SYMBOL, pattern

_SKIPPED = SYMBOL["skipped"]


class RewriteRule(NamedTuple):
    pattern: re.Pattern[str]
    symbols: list[str]


class Rewrites(NamedTuple):
    phrases: list[tuple[str, list[str]]]  # The symbol and phrases of each of the language's roles.
    rules: list[RewriteRule]
    otherwise: dict[int, str]  # The shared role for each of those, where no rule gives it one.


def compile_rewrites(*sections: Mapping[str, Any]) -> Rewrites:
    """From sections of a language's file, each with `roles` of its own and `rules`."""
    roles = {name: role for each in sections for name, role in each.get("roles", {}).items()}
    symbols = SYMBOL | {
        name: chr(ord(max(SYMBOL.values())) + index) for index, name in enumerate(roles, 1)
    }
    return Rewrites(
        [(symbols[name], role["phrases"]) for name, role in roles.items()],
        [
            RewriteRule(pattern(source, symbols), [symbols[name] for name in names])
            for each in sections
            for source, *names in each.get("rules", ())
        ],
        {ord(symbols[name]): SYMBOL[role["otherwise"]] for name, role in roles.items()},
    )


def rewrite(shape: str, rewrites: Rewrites) -> tuple[str, list[int]]:
    """The new shape, and for each of its phrases the position that it had."""
    origins = list(range(len(shape)))
    for rule in rewrites.rules:
        if rule.pattern.search(shape):
            shape, origins = _apply(rule, shape, origins)
    return shape.translate(rewrites.otherwise), origins


def _apply(rule: RewriteRule, shape: str, origins: list[int]) -> tuple[str, list[int]]:
    pieces, kept, done = [], [], 0
    for match in rule.pattern.finditer(shape):
        for group, symbol in enumerate(rule.symbols, 1):
            start, end = match.span(group)
            if start < done:  # The group took no part in the match.
                continue
            pieces.append(shape[done:start])
            kept += origins[done:start]
            if symbol != _SKIPPED:
                pieces.append(symbol * (end - start or 1))
                kept += origins[start:end] or origins[start : start + 1] or origins[-1:]
            done = end
    return "".join(pieces) + shape[done:], kept + origins[done:]
