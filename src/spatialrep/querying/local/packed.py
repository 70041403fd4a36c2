"""The fast path, for models whose tokens meet only in ordinary attention.

Each step sends one unpadded sequence through the network: the next token of every running row,
then the prompts of rows that take the places of finished ones. Only attention has to tell the rows
apart, so it is replaced by ours. A prompt's opening is copied from a row that has computed it.
"""

import operator
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, takewhile
from typing import Any, NamedTuple

import torch
import transformers
from torch.nn.functional import pad, scaled_dot_product_attention

from spatialrep.querying.local.continuations import Continuation
from spatialrep.querying.local.memory import require_memory
from spatialrep.querying.local.products import working_type

# New prompt tokens after which a step admits no more rows. A processor is quicker on few.
LARGE_STEP, SMALL_STEP = 2048, 256
GROWTH = 32  # places that are added to the memory at a time
_ATTENTION = "spatialrep_packed"
_HARMLESS_OPTIONS = {"position_ids", "cache_position", "sliding_window", "use_cache", "is_causal"}


class NotOrdinary(Exception):
    """The model does something that the fast path would leave out."""


class _Newcomer(NamedTuple):
    """A row's slot, the slot whose first `shared` tokens it copies, and its prompt's length."""

    slot: int
    source: int
    shared: int
    length: int


@torch.inference_mode()
def continue_packed(
    network: Any, rows: Sequence[Continuation], batch_size: int
) -> Iterator[Continuation]:
    """Each row as soon as it is done."""
    waiting = deque(sorted(rows, key=lambda row: row.prompt))
    running: list[Continuation] = []
    memory = _Memory(min(batch_size, len(rows)))
    # Rows of one token end with their step, so each step computes their shared opening anew.
    is_small = network.device.type == "cpu" and all(row.max_tokens > 1 for row in rows)
    step_size = SMALL_STEP if is_small else LARGE_STEP
    while waiting or running:
        places = [len(row.prompt) + len(row.written) - 1 for row in running]
        newcomers = list(_admit(waiting, running, batch_size, step_size))
        logits = _Step(memory, places, newcomers, network.device).run(network, running)
        for slot in reversed(range(len(running))):
            (row := running[slot]).advance(logits[slot])
            if row.is_done:
                # The last row moves up, so that the slots in use are always the first.
                running[slot] = running[-1]
                running.pop()
                memory.move(len(running), slot)
                yield row


def _admit(
    waiting: deque[Continuation], running: list[Continuation], batch_size: int, step_size: int
) -> Iterator[_Newcomer]:
    tokens = 0
    while waiting and len(running) < batch_size and tokens < step_size:
        prompt = waiting[0].prompt
        # The last token is always computed, for its logits.
        openings = [_shared_length(prompt[:-1], row.prompt) for row in running] or [0]
        shared = max(openings)
        yield _Newcomer(len(running), openings.index(shared), shared, len(prompt))
        running.append(waiting.popleft())
        tokens += len(prompt) - shared


def _shared_length(first: list[int], second: list[int]) -> int:
    return sum(takewhile(bool, map(operator.eq, first, second)))


class _Memory:
    """The keys and the values of each layer, as tensors of slot, head, place and feature."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self._tensors: list[torch.Tensor] = []

    def tensor(self, index: int, like: torch.Tensor, places: int) -> torch.Tensor:
        if index == len(self._tensors):
            self._tensors.append(like.new_zeros(self.slots, like.shape[0], 0, like.shape[2]))
        if (lacking := places - (held := self._tensors[index]).shape[2]) > 0:
            require_memory(self.slots * like[:, 0].nbytes * (places + GROWTH), like.device)
            self._tensors[index] = pad(held, (0, 0, 0, lacking + GROWTH))
        return self._tensors[index]

    def move(self, source: int, slot: int) -> None:
        for tensor in self._tensors if source != slot else ():
            tensor[slot] = tensor[source]


class _Step:
    """One pass through the network. `places` are those of the running rows' latest tokens."""

    def __init__(
        self, memory: _Memory, places: list[int], newcomers: list[_Newcomer], device: torch.device
    ) -> None:
        self._memory, self._newcomers = memory, newcomers
        self._places = torch.tensor(places, dtype=torch.long, device=device)
        self._spans = [range(p, p + 1) for p in places] + [range(*new[2:]) for new in newcomers]
        self._sizes = [len(places), *map(len, self._spans[len(places) :])]
        self._longest = max(span.stop for span in self._spans)
        self._range = torch.arange(self._longest, device=device)
        self._layers = 0

    def run(self, network: Any, rows: Sequence[Continuation]) -> torch.Tensor:
        """The logits of each row's next token."""
        tokens = [
            token
            for row, span in zip(rows, self._spans, strict=True)
            for token in (row.prompt + row.written)[span.start :]
        ]
        places = [place for span in self._spans for place in span]
        ends = torch.tensor(list(accumulate(map(len, self._spans))), device=network.device)
        with _our_attention(network):
            logits: torch.Tensor = network(
                input_ids=torch.tensor([tokens], device=network.device),
                position_ids=torch.tensor([places], device=network.device),
                logits_to_keep=ends - 1,
                use_cache=False,
                packed_step=self,
            ).logits[0]
        if self._layers != network.config.get_text_config().num_hidden_layers:
            raise NotOrdinary("some layers have no attention")
        return logits.float()

    def attend(
        self, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, scale: float | None
    ) -> torch.Tensor:
        """One layer's attention. It takes tensors of head, token and feature; tokens lead after."""
        keys, values = (
            self._remember(2 * self._layers + index, new) for index, new in enumerate([key, value])
        )
        self._layers += 1
        device, wide, count = query.device, working_type(query), len(self._places)
        every_place = self._range.to(device)

        def attention(*tensors: torch.Tensor, **options: Any) -> torch.Tensor:
            q, k, v = (tensor.to(wide) for tensor in tensors)
            return scaled_dot_product_attention(q, k, v, scale=scale, **options)

        running, *prompts = torch.split(query, self._sizes, dim=1)
        parts = []
        if count:
            seen = every_place <= self._places.to(device)[:, None, None, None]
            # Heads that share their keys go in as the tokens of one head, which reads them once.
            grouped = torch.unflatten(running.transpose(0, 1), 1, (len(key), -1))
            parts.append(
                attention(grouped, keys[:count], values[:count], attn_mask=seen).flatten(1, 2)
            )
        for (slot, _, shared, length), queries in zip(self._newcomers, prompts, strict=True):
            seen = every_place[:length] <= every_place[shared:length, None]
            own = (tensor[slot : slot + 1, :, :length] for tensor in (keys, values))
            parts.append(
                attention(queries[None], *own, attn_mask=seen, enable_gqa=True)[0].transpose(0, 1)
            )
        return torch.cat(parts).to(query.dtype)

    def _remember(self, index: int, new: torch.Tensor) -> torch.Tensor:
        held, count = self._memory.tensor(index, new, self._longest), len(self._places)
        running, *prompts = torch.split(new, self._sizes, dim=1)
        slots = torch.arange(count, device=new.device)
        held[slots, :, self._places.to(new.device)] = running.transpose(0, 1)
        for (slot, source, shared, length), own in zip(self._newcomers, prompts, strict=True):
            held[slot, :, :shared] = held[source, :, :shared]
            held[slot, :, shared:length] = own
        return held[:, :, : self._longest]


def _attention(
    _module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    *,
    packed_step: _Step,
    scaling: float | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    for name, option in {"mask": attention_mask, **options}.items():
        if name not in _HARMLESS_OPTIONS and (torch.is_tensor(option) or option):
            raise NotOrdinary(f"its attention takes `{name}`")
    return packed_step.attend(query[0], key[0], value[0], scaling)[None], None


@contextmanager
def _our_attention(network: Any) -> Iterator[None]:
    transformers.AttentionInterface.register(_ATTENTION, _attention)
    config = network.config.get_text_config()
    own, config._attn_implementation = config._attn_implementation, _ATTENTION
    try:
        yield
    finally:
        config._attn_implementation = own
