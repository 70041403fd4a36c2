"""Stop a model's run as soon as its replies come from more than one version of it."""

import threading
from collections.abc import Iterable

from spatialrep.config.models import Entry
from spatialrep.core.versions import check_one_version
from spatialrep.querying.records import Reply


class Versions:
    """The versions that have answered a model's trials."""

    def __init__(self, model: Entry) -> None:
        self._model = model
        self._seen: set[str] = set()
        self._lock = threading.Lock()

    def admit(self, replies: Iterable[Reply]) -> None:
        """Raises if these replies and the earlier ones may not be pooled."""
        named = {reply.model_version or "" for reply in replies if not reply.is_version_accepted}
        with self._lock:
            self._seen |= named
            check_one_version(self._model.name, self._seen, self._model.pooled_versions)
