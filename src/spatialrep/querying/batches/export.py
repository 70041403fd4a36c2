"""Write the requests that the cache lacks as a batch's input. Nothing is sent."""

import json
import logging
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from spatialrep.config.headers import holds_headers
from spatialrep.config.models import ApiModel
from spatialrep.core.errors import InputError, QueryError
from spatialrep.querying import prices
from spatialrep.querying.estimate import TYPICAL_OUTPUT_TOKENS
from spatialrep.querying.ledger import Ledger
from spatialrep.querying.outgoing import objection
from spatialrep.querying.provider import import_litellm
from spatialrep.querying.records import Request

log = logging.getLogger(__name__)

URL = "/v1/chat/completions"
MOST_LINES, MOST_BYTES = 50_000, 200_000_000
# litellm acts on these itself, but does not list them as its own.
_FOR_THE_CLIENT = {"organization", "user_agent"}


def provider_and_name(model: ApiModel) -> tuple[str, str]:
    """litellm's name for the provider, and the provider's for the model."""
    provider, _, name = model.api.partition("/")
    if not name:
        return "anthropic" if model.api.startswith("claude") else "openai", model.api
    return provider, name


def check_budget(model: ApiModel, requests: Sequence[Request], folder: Path) -> float | None:
    """The most that the batch can cost, if that is known. A batch cannot be stopped halfway."""
    if (price := prices.price_of(model, is_batch=True)) is None:
        return None
    limits = [prices.output_limit(model, request) for request in requests]
    tokens_in = sum(map(prices.guess_input_tokens, requests))
    if None in limits and price.output:
        log.warning(
            "WARNING: nothing limits the length of the replies, so they are taken to have %d "
            "tokens. To be sure of the budget, set `max_tokens` in the model's `params`.",
            TYPICAL_OUTPUT_TOKENS,
        )
    most = prices.cost(price, tokens_in, sum(each or TYPICAL_OUTPUT_TOKENS for each in limits))
    if (spent := Ledger(model, folder).spent()) + most > model.budget:
        is_unlimited = any(request.token_limit is None for request in requests)
        raise QueryError(
            f"the {len(requests):,} requests could cost ${most:,.2f}, and ${spent:,.2f} of the "
            f"model's `max_usd` of ${model.budget:g} is spent. Nothing was written. Raise "
            f"`max_usd`, or {'set' if is_unlimited else 'lower'} `max_tokens` in its `params`."
        )
    return most


def write_batch(model: ApiModel, requests: Sequence[Request], path: Path) -> list[Path]:
    """Write as many files as the format's limits call for, in place of an earlier export's."""
    parts = list(_split([_line(model, request) for request in requests]))
    paths = dict(zip(_numbered(path), parts, strict=False))
    earlier = []
    for each in _numbered(path):
        if each.exists():
            earlier.append(each)
        elif each not in paths:
            break
    try:
        for each in (each for each in earlier if not _is_a_batch_input(each)):
            raise InputError(f"{each} is there and is not a batch's input; choose another name.")
        # A part that was left over would be submitted, and paid for, again.
        for each in earlier:
            each.unlink()
        for each, lines in paths.items():
            each.parent.mkdir(parents=True, exist_ok=True)
            each.write_bytes(b"".join(lines))
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error}).") from None
    return list(paths)


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-part{number}") for number in count(2))


def _is_a_batch_input(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(200)
    return not start or (start.startswith(b'{"custom_id": ') and b'"method": "POST"' in start)


def _split(lines: Sequence[bytes]) -> Iterator[list[bytes]]:
    part: list[bytes] = []
    size = 0
    for line in lines:
        if part and (len(part) == MOST_LINES or size + len(line) > MOST_BYTES):
            yield part
            part, size = [], 0
        part.append(line)
        size += len(line)
    if part:
        yield part


def _line(model: ApiModel, request: Request) -> bytes:
    line = {"custom_id": request.key, "method": "POST", "url": URL, "body": _body(model, request)}
    return json.dumps(line).encode() + b"\n"


def _body(model: ApiModel, request: Request) -> dict[str, Any]:
    """What a live request would hold, with the same check that no setting is lost."""
    litellm, (provider, name) = import_litellm(), provider_and_name(model)
    not_sent = {*litellm.types.utils.all_litellm_params, *_FOR_THE_CLIENT}
    not_sent.update(filter(holds_headers, request.sampling))
    sent = {key: value for key, value in request.parameters().items() if key not in not_sent}
    if provider in ("openai", "azure"):  # their newer models have other names for some settings
        try:
            sent = litellm.get_optional_params(model=name, custom_llm_provider="openai", **sent)
        except litellm.UnsupportedParamsError as error:
            said = str(error.message).partition("To drop")[0].strip()
            raise QueryError(
                f"check `params` and `temperatures` of `{model.name}`: {said}"
            ) from None
    extra = sent.pop("extra_body", None) or {}
    sent.pop("stream", None)
    body = {"model": name, "messages": request.messages, **sent, **extra}
    if reason := objection(request, not_sent, body):
        raise QueryError(reason)
    return body
