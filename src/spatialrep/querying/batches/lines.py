"""Turn requests into the lines of a batch's input, each with the body that a live run sends."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError
from spatialrep.core.text import digest
from spatialrep.querying.cache.records import SEEDS, Request
from spatialrep.querying.providers.keys import NO_KEY, Keys
from spatialrep.querying.providers.provider import Provider, import_litellm

MOST_LINES, MOST_BYTES = 50_000, 200_000_000
_ENDPOINTS = ("/chat/completions", "/responses")
# litellm reads these before a model's name, and sends none of them.
_ROUTES = re.compile(r"^((responses|chat_completions|gpt5_series|o_series)/)+")


class Part(NamedTuple):
    """The requests of one batch, which all go to one endpoint, and its input file."""

    endpoint: str
    requests: list[Request]
    content: bytes


def provider_and_name(model: ApiModel) -> tuple[str, str]:
    """litellm's name for the provider, and the provider's for the model."""
    provider, _, name = model.api.partition("/")
    if not name:
        return "anthropic" if model.api.startswith("claude") else "openai", model.api
    return provider, _ROUTES.sub("", name)


def parts_of(model: ApiModel, requests: Sequence[Request]) -> list[Part]:
    """As many batches as the format's limits call for."""
    provider = provider_and_name(model)[0]
    if provider not in (
        "openai",
        "azure",
        "mistral",
        *import_litellm().openai_compatible_providers,
    ):
        raise _not_in_the_format(model)
    by_endpoint = defaultdict(list)
    for request, (path, body) in zip(requests, _rehearsed(model, requests), strict=True):
        if not (ends := [f"/v1{each}" for each in _ENDPOINTS if path.endswith(each)]):
            raise _not_in_the_format(model)
        line = {"custom_id": request.key, "method": "POST", "url": ends[0], "body": body}
        by_endpoint[ends[0]].append((request, json.dumps(line).encode() + b"\n"))
    return [
        Part(endpoint, [request for request, _ in part], b"".join(line for _, line in part))
        for endpoint, lines in by_endpoint.items()
        for part in _split(lines)
    ]


def _not_in_the_format(model: ApiModel) -> QueryError:
    return QueryError(
        f"`{model.api}` takes no batches in OpenAI's format, so nothing was written or sent. Let "
        "a run ask its trials."
    )


def _rehearsed(model: ApiModel, requests: Sequence[Request]) -> Iterator[tuple[str, Any]]:
    """litellm takes 10 ms a request, so one stands for all that differ only in what they say."""
    keys = Keys(model, is_needed=False)
    keys.key = NO_KEY
    provider = Provider(model, keys)
    patterns: dict[str, tuple[Request, str, Any]] = {}
    for request in requests:
        kind = digest([request.sampling, len(request.texts), len(request.images)])
        if kind in patterns:
            first, path, body = patterns[kind]
            swaps = dict(zip(_contents(first), _contents(request), strict=True))
            yield path, _swapped(body, swaps, request.seed)
            continue
        path, body = provider.rehearse(request)
        written = json.dumps(body)
        if all(written.count(json.dumps(each)) == 1 for each in _contents(request)):
            patterns[kind] = request, path, body
        yield path, body


def _contents(request: Request) -> list[str]:
    return [*request.texts, *request.images]


def _swapped(value: Any, swaps: dict[str, str], seed: int | None) -> Any:
    if isinstance(value, dict):
        return {
            name: seed if name in SEEDS and each is not None else _swapped(each, swaps, seed)
            for name, each in value.items()
        }
    if isinstance(value, list):
        return [_swapped(each, swaps, seed) for each in value]
    return swaps.get(value, value) if isinstance(value, str) else value


def _split(lines: Sequence[tuple[Request, bytes]]) -> Iterator[list[tuple[Request, bytes]]]:
    part: list[tuple[Request, bytes]] = []
    size = 0
    for request, line in lines:
        if part and (len(part) == MOST_LINES or size + len(line) > MOST_BYTES):
            yield part
            part, size = [], 0
        part.append((request, line))
        size += len(line)
    yield part
