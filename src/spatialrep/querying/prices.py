"""What a model charges, and what a request may cost."""

import json
from importlib.metadata import distribution

from spatialrep.models import ApiModel, Price
from spatialrep.querying.records import Request

CHARACTERS_PER_TOKEN = 3
MESSAGE_OVERHEAD_TOKENS = 10


def price_of(model: ApiModel) -> Price | None:
    """The entry's own price, or litellm's. Its list is read as a file: importing it takes seconds."""
    if model.price:
        return model.price
    path = distribution("litellm").locate_file(
        "litellm/model_prices_and_context_window_backup.json"
    )
    listed = json.loads(path.read_text(encoding="utf-8"))
    provider, _, name = model.api.partition("/")
    entry = listed.get(model.api)
    if entry is None and listed.get(name, {}).get("litellm_provider") == provider:
        entry = listed[name]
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


def guess_input_tokens(request: Request) -> int:
    return sum(
        MESSAGE_OVERHEAD_TOKENS + guess_tokens(message["content"]) for message in request.messages
    )


def token_limit(request: Request) -> int | None:
    limit = request.sampling.get("max_completion_tokens") or request.sampling.get("max_tokens")
    return int(limit) if limit else None
