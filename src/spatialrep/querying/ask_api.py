"""Ask a provider for the trials that the cache lacks, as fast as its limits allow."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress

import tenacity

from spatialrep.errors import QueryError
from spatialrep.models import ApiModel
from spatialrep.querying import locks
from spatialrep.querying.budget import Budget
from spatialrep.querying.cache import Shard, Store
from spatialrep.querying.failures import PassingFailure
from spatialrep.querying.gate import Closed, Gate
from spatialrep.querying.keys import Keys
from spatialrep.querying.lifetime import check_workflow_is_alive
from spatialrep.querying.prices import price_of
from spatialrep.querying.progress import Progress
from spatialrep.querying.provider import Provider
from spatialrep.querying.records import Request

BACKOFF = tenacity.wait_exponential_jitter(multiplier=0.25, max=60, jitter=0.25)
ATTEMPTS_AT_A_SILENT_ADDRESS = 5
LONGEST_RETRY_AFTER = 900


def ask_api(
    model: ApiModel, requests: Sequence[Request], shard: Shard, store: Store, progress: Progress
) -> None:
    keys, price = Keys(model), price_of(model)
    limits = shard.path.parent / "limits"
    limits.mkdir(exist_ok=True)
    budget = Budget(model, price, shard.path.parent, requests)
    budget.affordable()
    # One at a time: the first job is already asking while the others import litellm.
    with locks.holding(limits / "start.lock"):
        provider = Provider(model, price, keys)
    _Asker(model, provider, Gate(model, limits, budget), store, progress).run(requests)


class _Asker:
    def __init__(
        self, model: ApiModel, provider: Provider, gate: Gate, store: Store, progress: Progress
    ) -> None:
        self._model, self._provider, self._gate = model, provider, gate
        self._store, self._progress = store, progress

    def run(self, requests: Sequence[Request]) -> None:
        queue = iter(requests)
        with ThreadPoolExecutor(self._model.max_concurrency) as pool:
            try:
                workers = [
                    pool.submit(self._work, n, queue) for n in range(self._model.max_concurrency)
                ]
                while not all(worker.done() for worker in workers):
                    for worker in wait(workers, 0.1, FIRST_EXCEPTION).done:
                        worker.result()
                    check_workflow_is_alive()
            finally:
                # Leaving the pool then waits for what is in flight, and stores it.
                self._gate.close()
        for worker in workers:
            worker.result()

    def _work(self, worker: int, queue: Iterator[Request]) -> None:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingFailure),
            wait=_pause,
            sleep=self._gate.sleep,
            before_sleep=self._before_retrying,
        )
        with suppress(Closed):
            for request in queue:
                retrying(self._attempt, worker, request)

    def _attempt(self, worker: int, request: Request) -> None:
        with self._gate.admit(worker):
            reply = self._provider.send(request)
            self._store(request, reply)
        self._progress.replied(reply)

    def _before_retrying(self, state: tenacity.RetryCallState) -> None:
        failure, attempts = _failure(state), state.attempt_number
        never_answered = failure.is_unreachable and not self._gate.window.has_replied
        if never_answered and attempts >= ATTEMPTS_AT_A_SILENT_ADDRESS:
            raise QueryError(
                f"cannot reach {self._model.api_base or 'the provider'}. Check `api_base`, the "
                f"network, and that the server is running. The last error: {failure}"
            )
        if (failure.retry_after or 0) > LONGEST_RETRY_AFTER:
            raise QueryError(
                f"the provider asks for a pause of {failure.retry_after:.0f} s ({failure}). "
                "Every reply is kept; run the same command after that."
            )
        if attempts >= self._model.max_attempts:
            raise QueryError(
                f"a trial failed {attempts} times (`max_attempts`), last with: {failure}. "
                "Every reply is kept; run the same command to go on."
            )
        self._progress.retrying(str(failure))


def _failure(state: tenacity.RetryCallState) -> PassingFailure:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, PassingFailure)
    return failure


def _pause(state: tenacity.RetryCallState) -> float:
    return max(BACKOFF(state), _failure(state).retry_after or 0)
