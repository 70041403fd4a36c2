"""What a model charges, and what a request may cost."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spatialrep.models import ApiModel, Price

if TYPE_CHECKING:  # the Snakefile imports this module, and should not wait for numpy
    from spatialrep.querying.records import Request

CHARACTERS_PER_TOKEN = 3
MESSAGE_OVERHEAD_TOKENS = 10
IMAGE_TOKENS = 400


@cache
def _price_list() -> dict[str, dict[str, Any]]:
    """litellm's list, read as a file because importing litellm takes seconds."""
    path = distribution("litellm").locate_file(
        "litellm/model_prices_and_context_window_backup.json"
    )
    return dict(json.loads(Path(str(path)).read_bytes()))


def listing_of(model: ApiModel) -> dict[str, Any] | None:
    listed = _price_list()
    provider, _, name = model.api.partition("/")
    if model.api not in listed and listed.get(name, {}).get("litellm_provider") == provider:
        return listed[name]
    return listed.get(model.api)


def price_of(model: ApiModel) -> Price | None:
    if model.price:
        return model.price
    entry = listing_of(model)
    if entry is None or not {"input_cost_per_token", "output_cost_per_token"} <= entry.keys():
        return None
    return Price(
        input=entry["input_cost_per_token"] * 1e6, output=entry["output_cost_per_token"] * 1e6
    )


def cost(price: Price, input_tokens: float, output_tokens: float) -> float:
    return (price.input * input_tokens + price.output * output_tokens) / 1e6


def guess_tokens(text: str) -> int:
    """On the high side for prose, about right for prompts full of coordinates."""
    return len(text) // CHARACTERS_PER_TOKEN


def guess_input_tokens(request: "Request") -> int:
    contents = [message["content"] for message in request.messages]
    texts = [each if isinstance(each, str) else each[-1]["text"] for each in contents]
    in_text = sum(MESSAGE_OVERHEAD_TOKENS + guess_tokens(text) for text in texts)
    return in_text + IMAGE_TOKENS * request.images


def token_limit(request: "Request") -> int | None:
    limit = request.sampling.get("max_completion_tokens") or request.sampling.get("max_tokens")
    return int(limit) if limit else None
