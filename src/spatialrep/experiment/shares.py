"""Put trials in an order in which any stretch of them is a balanced share for one participant."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

Trial = dict[str, Any]
Item = TypeVar("Item")


def in_balanced_order(trials: Sequence[Trial], seed: int) -> list[Trial]:
    """Every trial once. Conditions, tasks and relations take turns, and so do the cells."""
    rng = random.Random(seed)
    return _merged(_latin_square(own, rng) for own in _split(trials, lambda t: t["condition"]))


def _latin_square(trials: Sequence[Trial], rng: random.Random) -> list[Trial]:
    """Each round visits every cell, and each cell goes through its trials from its own start."""
    cells = _split(trials, lambda trial: (trial["x"], trial["y"]))
    rng.shuffle(cells)
    lines = [_merged(_split(own, lambda trial: trial["relation"])) for own in cells]
    count = len(lines[0])
    return [own[(turn + start) % count] for turn in range(count) for start, own in enumerate(lines)]


def _split(items: Iterable[Item], key: Callable[[Item], object]) -> list[list[Item]]:
    parts = defaultdict(list)
    for item in items:
        parts[key(item)].append(item)
    return list(parts.values())


def _merged(parts: Iterable[list[Item]]) -> list[Item]:
    """One list, through which each part is spread evenly."""
    own = list(parts)
    placed = [
        ((index + (number + 0.5) / len(own)) / len(part), item)
        for number, part in enumerate(own)
        for index, item in enumerate(part)
    ]
    return [item for _, item in sorted(placed, key=lambda pair: pair[0])]
