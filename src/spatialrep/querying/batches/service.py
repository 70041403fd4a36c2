"""A provider's batch service, through litellm's own calls and with a live run's rules for keys."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spatialrep.core.errors import QueryError
from spatialrep.querying.batches.lines import Part, provider_and_name
from spatialrep.querying.batches.planning import Batches
from spatialrep.querying.cache.pending import PendingBatch, record_batch
from spatialrep.querying.providers.failures import TRANSIENT_STATUSES, diagnose
from spatialrep.querying.providers.keys import Keys, address_of, other_credentials_hidden
from spatialrep.querying.providers.provider import import_litellm

PROVIDERS = ("openai", "azure")
ENDED = ("completed", "expired", "cancelled", "failed")
# A service may still be taking a batch in when the command that sent it has just died.
SECONDS_TO_APPEAR = 15
_CONNECTION_SETTINGS = ("api_version", "organization", "extra_headers")


class _Refused(QueryError):
    """The service turned the call down, so it has certainly done nothing."""


class BatchService:
    """The service that an entry's live requests would go to."""

    def __init__(self, batches: Batches) -> None:
        self._batches, self._model = batches, batches.model
        self.provider = provider_and_name(self._model)[0]
        if self.provider not in PROVIDERS:
            raise QueryError(
                f"only `openai/` and `azure/` models can be submitted, and `{self._model.api}` is "
                "neither. For vLLM or another service, write the batch with `spatialrep export`."
            )
        self._keys = Keys(self._model)

    def submit(self, part: Part) -> PendingBatch:
        """An upload costs nothing. The batch is recorded before the call that is paid for."""
        file = "spatialrep.jsonl", part.content, "application/jsonl"
        file_id = self._call("create_file", file=file, purpose="batch").id
        batch = record_batch(self._batches.folder, self._model.name, part.requests, file_id=file_id)
        try:
            batch.batch_id = self._call(
                "create_batch",
                input_file_id=file_id,
                endpoint=part.endpoint,
                completion_window="24h",
                max_retries=0,
            ).id
        except _Refused:
            batch.forget()
            raise
        except QueryError as error:
            raise QueryError(
                f"{error}\nThe batch may have arrived all the same. Run this command again: it "
                "looks first, and sends nothing twice."
            ) from None
        batch.save()
        return batch

    def recover(self) -> None:
        """Find out whether each interrupted submission arrived, and forget those that did not."""
        for batch in self._batches.pending():
            while batch.file_id and not batch.batch_id:
                is_last_look = not 0 <= time.time() - batch.started < SECONDS_TO_APPEAR
                if batch_id := self._batch_of(batch.file_id):
                    batch.batch_id = batch_id
                    batch.save()
                elif is_last_look:
                    batch.forget()
                    break
                else:
                    time.sleep(1)

    def state_of(self, batch: PendingBatch) -> Any:
        """What the service says of a batch: OpenAI's `Batch`."""
        return self._call("retrieve_batch", batch_id=batch.batch_id)

    def download(self, batch: PendingBatch, state: Any) -> list[Path]:
        """The files of an ended batch's replies and failures, which go when its record does."""
        paths = []
        for kind, file_id in ("output", state.output_file_id), ("errors", state.error_file_id):
            if file_id and (content := self._call("file_content", file_id=file_id).content):
                paths.append(batch.record.with_suffix(f".{kind}"))
                paths[-1].write_bytes(content)
        return paths

    def scrub(self, text: str) -> str:
        """What the service said, without any key."""
        return self._keys.scrub_error(" ".join(text.split()))

    def _batch_of(self, file_id: str) -> str | None:
        with self._explaining():
            # The page fetches the next ones itself. For Azure, litellm would drop an `after`.
            listed = self._call("list_batches", limit=100)
            return next((each.id for each in listed if each.input_file_id == file_id), None)

    def _call(self, function: str, **arguments: Any) -> Any:
        model, litellm = self._model, import_litellm()
        connection = {
            "custom_llm_provider": self.provider,
            "api_base": address_of(model),
            "api_key": self._keys.key,
            "timeout": model.timeout,
            "num_retries": 0,
            "max_retries": 2,
            **{name: model.params[name] for name in _CONNECTION_SETTINGS if name in model.params},
        }
        with self._explaining():
            return getattr(litellm, function)(**connection | arguments)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        model = self._model
        try:
            with other_credentials_hidden(model):
                yield
        except QueryError:
            raise
        except Exception as error:
            status, said = getattr(error, "status_code", None), self.scrub(str(error))
            advice = diagnose(model, status or 400, said, None, has_image=False)
            is_of_account = isinstance(advice, QueryError) and status not in (None, 404)
            message = str(advice) if is_of_account else f"the batch service failed: {said[:500]}"
            is_refused = status == 429 or (
                400 <= (status or 0) < 500 and status not in TRANSIENT_STATUSES
            )
            raise (_Refused if is_refused else QueryError)(message) from None
