"""What a model charges, and what a request may cost."""

import json
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spatialrep.config.models import ApiModel, Price
from spatialrep.querying.money import bounds

if TYPE_CHECKING:  # the Snakefile imports this module, and needs none of these
    from spatialrep.querying.cache.records import Reply, Request

CHARACTERS_PER_TOKEN = 3
MESSAGE_OVERHEAD_TOKENS = 10
IMAGE_TOKENS = 400
BATCH_SHARE = 0.5
INPUT, OUTPUT = "input_cost_per_token", "output_cost_per_token"
THINKING, CACHE_WRITE = "output_cost_per_reasoning_token", "cache_creation_input_token_cost"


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
    if model.price:
        share = BATCH_SHARE if is_batch else 1
        return Price(input=share * model.price.input, output=share * model.price.output)
    if not (rates := _listed_rates(model)):
        return None
    return Price(input=_rate(rates, INPUT, is_batch), output=_rate(rates, OUTPUT, is_batch))


def _listed_rates(model: ApiModel) -> dict[str, Any]:
    """Empty if there are none, or if the entry's own price takes their place."""
    entry = {} if model.price else listing_of(model) or {}
    # Tiers go by the length of the prompt, and ours are in the first.
    tiers = entry, *entry.get("tiered_pricing", ())[:1]
    return next((rates for rates in tiers if {INPUT, OUTPUT} <= rates.keys()), {})


def _rate(rates: dict[str, Any], name: str, is_batch: bool) -> float:
    """In USD per million tokens; 0 if it is not listed."""
    live = rates.get(name, 0)
    return 1e6 * float(rates.get(f"{name}_batches", BATCH_SHARE * live) if is_batch else live)


def has_budget(model: ApiModel) -> bool:
    """Whether what its replies cost will be known."""
    return price_of(model) is not None or is_priced_by_reply(model)


def is_priced_by_reply(model: ApiModel) -> bool:
    """OpenRouter picks a seller for each request, and says with the reply what that one charged."""
    return model.api.startswith("openrouter/") and not model.price


def output_limit(model: ApiModel, request: "Request") -> int | None:
    """The most output tokens that a reply can be billed for, with its thinking."""
    listing = listing_of(model) or {}
    answer = bounds.most_output_tokens(request, listing)
    thinking = bounds.most_thinking_tokens(request, listing)
    return None if answer is None or thinking is None else answer + thinking


def cost_of(model: ApiModel, reply: "Reply") -> float | None:
    """Worked out on reading, so that a corrected `price` also corrects the cached replies."""
    tokens_in, tokens_out = reply.input_tokens, reply.output_tokens
    if tokens_in is None or tokens_out is None or (reply.cost_usd and not model.price):
        return reply.cost_usd
    if not (price := price_of(model, reply.is_batch)):
        return reply.cost_usd
    thinking_rate = _rate(_listed_rates(model), THINKING, reply.is_batch)
    thinking = min(reply.reasoning_tokens or 0, tokens_out) if thinking_rate else 0
    return cost(price, tokens_in, tokens_out - thinking) + thinking_rate * thinking / 1e6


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
    """The most that a request can cost; None without a firm price, or a bound on its reply."""
    if is_priced_by_reply(model):
        return 0.0 if model.api.endswith(":free") else None
    price, limit = highest_price(model, request, is_batch), output_limit(model, request)
    if price is None or (limit is None and price.output):
        return None
    return cost(price, bounds.most_input_tokens(request), limit or 0)


def highest_price(model: ApiModel, request: "Request", is_batch: bool = False) -> Price | None:
    """The price if each token is of the dearest kind that the request allows."""
    if not (rates := _listed_rates(model)):
        return price_of(model, is_batch)
    tier = (request.sampling | (request.sampling.get("extra_body") or {})).get("service_tier")
    may_think = bounds.most_thinking_tokens(request, listing_of(model) or {}) != 0

    def highest(*names: str) -> float:
        return max(_rate(rates, name + end, is_batch) for name in names for end in ("", f"_{tier}"))

    return Price(
        input=highest(INPUT, CACHE_WRITE), output=highest(OUTPUT, THINKING if may_think else OUTPUT)
    )
