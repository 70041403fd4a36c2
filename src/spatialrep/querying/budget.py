"""Keep what a model's replies in the cache cost within `max_usd`, across all of its jobs."""

import math
from collections.abc import Sequence
from pathlib import Path

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError
from spatialrep.querying import prices
from spatialrep.querying.ledger import FREE, Ledger
from spatialrep.querying.records import Request

LONG_REPLY_TOKENS = 16_384


class BudgetSpent(Exception):
    """Not even one more request can be afforded."""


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
        if self._output_tokens and self._ledger.price is not FREE:
            return max(self._cost(self._output_tokens), self._ledger.costliest)
        # Nothing bounds the cost of a reply, so leave room beyond the costliest yet.
        return max(self._cost(0), 2 * self._ledger.costliest)

    def _cost(self, output_tokens: int) -> float:
        return prices.cost(self._ledger.price, self._input_tokens, output_tokens)
