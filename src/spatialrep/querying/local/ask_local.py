"""Run a local model on the trials that the cache lacks."""

from collections.abc import Sequence

from spatialrep.config.models import LocalModel
from spatialrep.core.errors import QueryError
from spatialrep.querying.cache.records import Request
from spatialrep.querying.cache.shards import Shard, Store
from spatialrep.querying.lifetime import check_workflow_is_alive
from spatialrep.querying.progress import Progress


def ask_local(
    model: LocalModel, requests: Sequence[Request], shard: Shard, store: Store, progress: Progress
) -> dict[str, str]:
    """Store a reply to each request. No trial fails by itself, so it returns no errors."""
    try:
        # Imported here, so that recorded replies need no torch.
        from spatialrep.querying.local.runner import LocalRunner
    except ModuleNotFoundError as error:
        raise QueryError(
            f"{len(requests)} trials are not in the cache, and running the model needs "
            f"{error.name}. Add the `local` extra: pip install '/path/to/spatialrep[local]'"
        ) from None
    runner = LocalRunner(model, has_pictures=any(request.images for request in requests))
    for request, reply in runner.answer(requests):
        try:
            store(request, reply)
        finally:  # a reply that stops the job was asked for too
            progress.replied()
        check_workflow_is_alive()
    return {}
