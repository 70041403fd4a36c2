"""What a model charges, and what a request may cost."""

import json
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spatialrep.config.models import ApiModel, Price

if TYPE_CHECKING:  # the Snakefile imports this module, and needs none of these
    from spatialrep.querying.records import Reply, Request

CHARACTERS_PER_TOKEN = 3
MESSAGE_OVERHEAD_TOKENS = 10
IMAGE_TOKENS = 400
BATCH_SHARE = 0.5


@cache
def _price_list() -> dict[str, dict[str, Any]]:
    """litellm's list, read as a file because importing litellm takes seconds."""
    path = distribution("litellm").locate_file(
        "litellm/model_prices_and_context_window_backup.json"
    )
    return dict(json.loads(Path(str(path)).read_bytes()))


def listing_of(model: ApiModel) -> dict[str, Any] | None:
    """litellm's entry, which may lack the provider's prefix, a route or a region."""
    listed = _price_list()
    provider, *parts = model.api.split("/")
    names = ["/".join(parts[start:]) for start in range(len(parts))]
    if provider == "bedrock":
        names += [name.partition(".")[2] for name in names]
    candidates = [model.api, *(key for name in names for key in (f"{provider}/{name}", name))]
    for key in filter(listed.__contains__, candidates):
        family = re.sub(r"-.*_models?$|-language-models$|_converse$|_chat$", "", _seller(key))
        if key.split("/")[0] == provider or family == provider.removesuffix("_chat"):
            return listed[key]
    return None


def _seller(key: str) -> str:
    return str(_price_list()[key].get("litellm_provider"))


def price_of(model: ApiModel, is_batch: bool = False) -> Price | None:
    """The entry's own price, or else the listed one. A batch costs half, unless it is listed."""
    share = BATCH_SHARE if is_batch else 1
    if model.price:
        return Price(input=share * model.price.input, output=share * model.price.output)
    entry = listing_of(model) or {}
    names = {"input": "input_cost_per_token", "output": "output_cost_per_token"}
    # Tiers go by the length of the prompt, and ours are in the first.
    for rates in entry, *entry.get("tiered_pricing", ())[:1]:
        if set(names.values()) <= rates.keys():
            return Price(
                **{
                    side: 1e6 * rates.get(name + "_batches" * is_batch, share * rates[name])
                    for side, name in names.items()
                }
            )
    return None


def has_budget(model: ApiModel) -> bool:
    """Whether what its replies cost will be known. OpenRouter says so with each reply."""
    return price_of(model) is not None or model.api.startswith("openrouter/")


def output_limit(model: ApiModel, request: "Request") -> int | None:
    """The most tokens that a reply can have: the request's limit, or else the model's own."""
    return request.token_limit or (listing_of(model) or {}).get("max_output_tokens")


def cost_of(model: ApiModel, reply: "Reply") -> float | None:
    """Worked out on reading, so that a corrected `price` also corrects the cached replies."""
    has_usage = reply.input_tokens is not None and reply.output_tokens is not None
    is_ours = has_usage and (model.price or reply.cost_usd is None)
    if is_ours and (price := price_of(model, reply.is_batch)):
        return cost(price, reply.input_tokens or 0, reply.output_tokens or 0)
    return reply.cost_usd


def cost(price: Price, input_tokens: float, output_tokens: float) -> float:
    """In USD."""
    return (price.input * input_tokens + price.output * output_tokens) / 1e6


def guess_tokens(text: str) -> int:
    """On the high side for prose, about right for prompts full of coordinates."""
    return len(text) // CHARACTERS_PER_TOKEN


def guess_input_tokens(request: "Request") -> int:
    """The tokens of the messages and their images, without a tokenizer."""
    in_text = sum(MESSAGE_OVERHEAD_TOKENS + guess_tokens(text) for text in request.texts)
    return in_text + IMAGE_TOKENS * len(request.images)


def most_cost(model: ApiModel, request: "Request", is_batch: bool = False) -> float | None:
    """The most that a request can cost; None without a price, or a bound on its reply."""
    price, limit = price_of(model, is_batch), output_limit(model, request)
    if price is None or (limit is None and price.output):
        return None
    return cost(price, guess_input_tokens(request), limit or 0)
