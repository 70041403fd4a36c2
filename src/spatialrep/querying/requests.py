"""Build the request for each trial."""

import hashlib
from pathlib import Path
from typing import Any

import pandas as pd

from spatialrep.models import ApiModel, LocalModel
from spatialrep.names import digest
from spatialrep.querying.keys import endpoint_of
from spatialrep.querying.records import Request


def build_requests(
    model: ApiModel | LocalModel, temperature: float | None, prompts: pd.DataFrame
) -> list[Request]:
    if isinstance(model, ApiModel):
        name, endpoint, sampling = model.api, endpoint_of(model), dict(model.params)
    else:
        name, endpoint = _identify(model), "local"
        sampling = model.params.model_dump(exclude_none=True)
    if temperature is not None:
        sampling["temperature"] = float(temperature)
    return [
        Request(
            model=name,
            endpoint=endpoint,
            messages=_messages(trial),
            sampling=sampling,
            repeat=trial["repeat"],
        )
        for trial in prompts.to_dict("records")
    ]


def _messages(trial: dict[Any, Any]) -> list[dict[str, Any]]:
    return [{"role": "user", "content": trial["prompt"]}]


def _identify(model: LocalModel) -> str:
    """A folder is known by its contents: it may be moved, or overwritten by another checkpoint."""
    if files := model.files():
        return "folder@" + digest({path.name: _file_digest(path) for path in files})
    return f"{model.local}@{model.revision}" if model.revision else model.local


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
