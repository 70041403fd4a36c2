"""Read what a provider charged for a response, in whichever way it reports that."""

from typing import Any, TypeGuard

from spatialrep.querying.cache.records import Reply, Request

Json = dict[str, Any]


def read_charge(
    request: Request, completion: Json, original: Json, listed_cost: float | None = None
) -> Reply | None:
    """A failed reply that holds only the response's usage and cost; None if it states neither.

    `completion` and `listed_cost` are litellm's account of the `original` body, if it gave one.
    """
    counted = completion.get("usage") or {}
    usage = counted | _own_usage(original)
    tokens_in, stated = usage.get("prompt_tokens"), usage.get("completion_tokens")
    # Gemini and xAI count thinking only in the total.
    billed = (usage.get("total_tokens") or 0) - tokens_in if tokens_in else 0
    unstated = max(0, billed - (stated or 0))
    tokens_out = billed if unstated else stated
    if _is_amount(usage.get("cost")):
        cost = _reported_cost(usage)
    else:
        # litellm also knows the discounts, such as for a cached prompt, but may miss tokens.
        is_whole = (tokens_in or tokens_out) and counted.get("completion_tokens") == tokens_out
        cost = listed_cost if listed_cost and is_whole else None
    if not (tokens_in or tokens_out):
        if not cost:
            return None
        tokens_in = tokens_out = None
    thinking = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    return Reply(
        text="",
        finish_reason="error",
        input_tokens=tokens_in,
        output_tokens=tokens_out,
        reasoning_tokens=max(unstated, thinking or 0) or thinking,
        cost_usd=cost,
        seed=request.seed,
    )


def _own_usage(original: Json) -> Json:
    """The provider's own figures, where they are in one of OpenAI's two layouts."""
    usage = original.get("usage")
    if not isinstance(usage, dict):
        return {}
    if isinstance(original.get("output"), list):
        return usage | {
            "prompt_tokens": usage.get("input_tokens"),
            "completion_tokens": usage.get("output_tokens"),
            "completion_tokens_details": usage.get("output_tokens_details"),
        }
    return usage if usage.keys() & {"prompt_tokens", "cost"} else {}


def _reported_cost(usage: Json) -> float | None:
    """With the user's own key, OpenRouter's `cost` is only its fee; otherwise it is the whole."""
    cost = float(usage["cost"])
    upstream = (usage.get("cost_details") or {}).get("upstream_inference_cost")
    if not _is_amount(upstream):
        return None if usage.get("is_byok") else cost
    is_own_key = upstream > cost if usage.get("is_byok") is None else usage["is_byok"]
    return cost + float(upstream) if is_own_key else cost


def _is_amount(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float)
