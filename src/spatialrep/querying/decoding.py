"""Generate from a causal language model in batches, doing no work twice."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

import torch
from transformers import LogitsProcessorList


def batches(prompts: Sequence[list[int]], batch_size: int) -> Iterator[list[int]]:
    """Indices of prompts that are equally long, so need no padding, and that begin alike."""
    order = sorted(range(len(prompts)), key=lambda index: (len(prompts[index]), prompts[index]))
    for _, members in groupby(order, key=lambda index: len(prompts[index])):
        indices = list(members)
        for start in range(0, len(indices), batch_size):
            yield indices[start : start + batch_size]


@torch.inference_mode()
def read_prompts(network: Any, prompts: Sequence[list[int]]) -> tuple[torch.Tensor, Any]:
    """Each prompt's next-token logits, and the cache to go on from.

    The prompts form a tree: they share their opening, then branch at the object, the column, the
    row and so on. Each stretch is computed once for each branch, not once for each prompt.
    """
    length = len(prompts[0])
    # A recurrent state cannot be relied on to take several tokens in mid-sequence.
    stops = [length] if getattr(network, "_is_stateful", False) else _branch_points(prompts)
    cache: Any = None
    start = 0
    rows: dict[tuple[int, ...], int] = {}
    for stop in stops:
        branches = list(dict.fromkeys(tuple(prompt[:stop]) for prompt in prompts))
        if cache is not None:
            cache.reorder_cache(torch.tensor([rows[branch[:start]] for branch in branches]))
        tokens = torch.tensor([branch[start:] for branch in branches], device=network.device)
        logits, cache = _step(network, tokens, cache)
        rows, start = {branch: row for row, branch in enumerate(branches)}, stop
    order = [rows[tuple(prompt)] for prompt in prompts]
    cache.reorder_cache(torch.tensor(order))
    return logits[order], cache


def _branch_points(prompts: Sequence[list[int]]) -> list[int]:
    shared = {_shared_length(*pair) for pair in pairwise(sorted(prompts))}
    return sorted((shared | {len(prompts[0])}) - {0})


def _shared_length(first: list[int], second: list[int]) -> int:
    pairs = enumerate(zip(first, second, strict=True))
    return next((place for place, (one, other) in pairs if one != other), len(first))


def _step(network: Any, tokens: torch.Tensor, cache: Any) -> tuple[torch.Tensor, Any]:
    output = network(input_ids=tokens, cache=cache, use_cache=True, logits_to_keep=1)
    return output.logits[:, -1].float(), output.cache


@torch.inference_mode()
def generate(
    network: Any,
    prompts: Sequence[list[int]],
    seeds: Sequence[str] | None,
    processors: LogitsProcessorList,
    end_tokens: set[int],
    max_tokens: int,
) -> Iterator[tuple[int, list[int]]]:
    """Each prompt's index and new tokens, as soon as it ends. Without seeds, decode greedily."""
    logits, cache = read_prompts(network, prompts)
    sequences = torch.tensor(prompts, device=logits.device)
    # A generator for each trial keeps its sample independent of the batch and of the device.
    generators = [random.Random(seed) for seed in seeds or ()]
    active = list(range(len(prompts)))
    for step in range(1, max_tokens + 1):
        scores = processors(sequences, logits)
        chosen = (
            _sample(scores, [generators[i].random() for i in active])
            if seeds
            else scores.argmax(-1, keepdim=True)
        )
        sequences = torch.cat([sequences, chosen], dim=1)
        going = []
        for row, token in enumerate(chosen[:, 0].tolist()):
            if token in end_tokens or step == max_tokens:
                yield active[row], sequences[row, -step:].tolist()
            else:
                going.append(row)
        if not going:
            return
        if len(going) < len(active):
            cache.reorder_cache(torch.tensor(going))
            sequences, active = sequences[going], [active[row] for row in going]
        logits, cache = _step(network, sequences[:, -1:], cache)


def _sample(scores: torch.Tensor, draws: list[float]) -> torch.Tensor:
    """Invert each row's distribution at its uniform draw."""
    cumulative = scores.softmax(-1).cumsum(-1)
    # 1 - draw is never 0, so a token without any probability is never chosen.
    targets = torch.tensor([[1 - draw] for draw in draws], device=scores.device)
    return torch.searchsorted(cumulative, targets * cumulative[:, -1:])
