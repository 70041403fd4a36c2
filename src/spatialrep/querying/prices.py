"""What a model charges, and what a request may cost."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from typing import Any

from spatialrep.errors import InputError
from spatialrep.models import ApiModel, Entry, Price
from spatialrep.querying.records import Request

CHARACTERS_PER_TOKEN = 3
MESSAGE_OVERHEAD_TOKENS = 10
PRICE_ADVICE = "add `price: {input: ..., output: ...}`, in USD per million tokens"


def check_prices(models: Sequence[Entry]) -> list[str]:
    """A warning for each model without a price. A budget that cannot be kept is an error."""
    warnings = []
    for index, model in enumerate(models):
        if isinstance(model, ApiModel) and price_of(model) is None:
            if model.max_usd is not None:
                raise InputError(
                    f"Mistake in the configuration:\n  models[{index}].max_usd: no price is known "
                    f"for `{model.api}`; {PRICE_ADVICE}, or remove `max_usd`"
                )
            warnings.append(
                f"{model.name}: no price is known for `{model.api}`, so its cost is left empty "
                f"and no budget applies. If it is not free, {PRICE_ADVICE}."
            )
    return warnings


@cache
def _price_list() -> dict[str, dict[str, Any]]:
    """litellm's list, read as a file because importing litellm takes seconds."""
    path = distribution("litellm").locate_file(
        "litellm/model_prices_and_context_window_backup.json"
    )
    return dict(json.loads(path.read_text(encoding="utf-8")))


def price_of(model: ApiModel) -> Price | None:
    if model.price:
        return model.price
    listed = _price_list()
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
