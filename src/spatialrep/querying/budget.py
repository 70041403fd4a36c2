"""Keep what a model's replies in the cache cost within `max_usd`, across all of its jobs."""

import math
import threading
from collections.abc import Sequence
from pathlib import Path

from spatialrep.config.models import ApiModel, Price
from spatialrep.core.errors import QueryError
from spatialrep.querying import prices
from spatialrep.querying.cache import read_records
from spatialrep.querying.records import Record, Request

LONG_REPLY_TOKENS = 16_384
_FREE = Price(input=0, output=0)


class BudgetSpent(Exception):
    """Not even one more request can be afforded."""


class Ledger:
    """What a model's replies have cost. It reads the cache, so no crash can put the two at odds."""

    def __init__(self, model: ApiModel, folder: Path) -> None:
        self._model, self._folder = model, folder
        self.price = prices.price_of(model) or _FREE
        self.costliest = self._spent = 0.0
        self._read_to: dict[Path, int] = {}
        self._lock = threading.Lock()

    def spent(self) -> float:
        """The total in USD, with whatever any job has stored since the last call."""
        with self._lock:
            for shard in self._folder.glob("*.jsonl"):
                records, self._read_to[shard] = read_records(shard, self._read_to.get(shard, 0))
                for charge in map(self._charge, records):
                    self._spent += charge
                    self.costliest = max(self.costliest, charge)
            return self._spent

    def _charge(self, record: Record) -> float:
        """A reply that came without its cost or usage still counts, by estimate."""
        reply = record.reply
        if (cost := prices.cost_of(self._model, reply)) is not None:
            return cost
        return prices.cost(
            self.price,
            prices.guess_input_tokens(record.request),
            prices.guess_tokens(reply.text + (reply.reasoning or "")),
        )


class Budget:
    """Reserves for each request in flight the most that it can cost."""

    def __init__(self, model: ApiModel, folder: Path, requests: Sequence[Request]) -> None:
        self._ledger, self._limit = Ledger(model, folder), model.budget
        self._has_costs = prices.has_budget(model)
        self._input_tokens = max(map(prices.guess_input_tokens, requests))
        by_limit = {request.token_limit: request for request in requests}
        limits = [prices.output_limit(model, request) for request in by_limit.values()]
        self._output_tokens = None if None in limits else max(filter(None, limits))
        self._advice = ", or set `max_tokens` in its `params`," * (None in by_limit)
        self._ledger.spent()  # a damaged cache shows here, before any request

    def affordable(self) -> float:
        """How many requests may be in flight. Raises `BudgetSpent` if not even one may."""
        if not self._has_costs:
            return math.inf
        left = self._limit - self._ledger.spent() + 1e-12
        if (each := self._next_at_most()) > left:
            raise BudgetSpent
        # Short replies so far prove nothing, so go one at a time before long ones could overrun.
        room = max(each, self._cost(self._output_tokens or LONG_REPLY_TOKENS))
        return max(1, left // room) if room else math.inf

    def error(self) -> QueryError:
        """What to tell the user, once no request is in flight."""
        return QueryError(
            f"stopped at the budget: ${self._ledger.spent():.4f} of ${self._limit:g} is spent, and "
            f"one more request may cost ${self._next_at_most():.4f}. Every reply is kept. Raise "
            f"`max_usd` in the model's entry{self._advice} and run the same command to go on."
        )

    def _next_at_most(self) -> float:
        if self._output_tokens and self._ledger.price is not _FREE:
            return max(self._cost(self._output_tokens), self._ledger.costliest)
        # Nothing bounds the cost of a reply, so leave room beyond the costliest yet.
        return max(self._cost(0), 2 * self._ledger.costliest)

    def _cost(self, output_tokens: int) -> float:
        return prices.cost(self._ledger.price, self._input_tokens, output_tokens)
