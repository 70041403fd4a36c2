"""Keep what a model's replies in the cache cost within `max_usd`, across all of its jobs."""

import math
import threading
from collections.abc import Sequence
from pathlib import Path

from spatialrep.errors import QueryError
from spatialrep.models import ApiModel, Price
from spatialrep.querying import prices
from spatialrep.querying.cache import read_records
from spatialrep.querying.records import Record, Request

LONG_REPLY_TOKENS = 4096


class Budget:
    """The cache is the ledger, so no crash can leave the two at odds."""

    def __init__(
        self, model: ApiModel, price: Price | None, folder: Path, requests: Sequence[Request]
    ) -> None:
        self._price, self._folder = price, folder
        self._limit = model.budget
        self._input_tokens = max(map(prices.guess_input_tokens, requests))
        limits = [prices.token_limit(request) for request in requests]
        self._output_tokens = None if None in limits else max(filter(None, limits))
        self._read_to: dict[Path, int] = {}
        self.spent = self._dearest = 0.0
        self._turn = threading.Lock()

    def affordable(self) -> float:
        """How many requests may be in flight. Raises if not even one may."""
        if self._price is None:
            return math.inf
        with self._turn:
            self._catch_up(self._price)
            each = self._most_for_one(self._price)
            left = self._limit - self.spent + 1e-12
        if each > left:
            raise QueryError(
                f"stopped at the budget: ${self.spent:.4f} of ${self._limit:g} is spent, apart "
                f"from requests in flight, and one more may cost ${each:.4f}. Every reply is kept. "
                "Raise `max_usd` in the model's entry and run the same command to go on."
            )
        # Short replies so far prove nothing, so go one at a time before long ones could overrun.
        output_tokens = self._output_tokens or LONG_REPLY_TOKENS
        room = max(each, prices.cost(self._price, self._input_tokens, output_tokens))
        return max(1, left // room) if room else math.inf

    def _most_for_one(self, price: Price) -> float:
        bound = prices.cost(price, self._input_tokens, self._output_tokens or 0)
        # Without `max_tokens` nothing bounds a reply, so leave room beyond the dearest yet.
        return max(bound, self._dearest * (1 if self._output_tokens else 2))

    def _catch_up(self, price: Price) -> None:
        for shard in self._folder.glob("*.jsonl"):
            records, self._read_to[shard] = read_records(shard, self._read_to.get(shard, 0))
            for record in records:
                charge = _charge(record, price)
                self.spent += charge
                self._dearest = max(self._dearest, charge)


def _charge(record: Record, price: Price) -> float:
    """A reply that came without its cost or usage still counts, by estimate."""
    reply = record.reply
    if reply.cost_usd is not None:
        return reply.cost_usd
    return prices.cost(
        price,
        reply.input_tokens or prices.guess_input_tokens(record.request),
        reply.output_tokens or prices.guess_tokens(reply.text + (reply.reasoning or "")),
    )
