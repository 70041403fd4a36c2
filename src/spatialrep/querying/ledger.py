"""What a model has cost so far, and what its batches that are out may still cost."""

import threading
from pathlib import Path

from spatialrep.config.models import ApiModel, Price
from spatialrep.querying import prices
from spatialrep.querying.cache import read_records
from spatialrep.querying.records import Record

FREE = Price(input=0, output=0)


class Ledger:
    """What a model's replies have cost. It reads the cache, so no crash can put the two at odds."""

    def __init__(self, model: ApiModel, folder: Path) -> None:
        self._model, self._folder = model, folder
        self.price = prices.price_of(model) or FREE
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
