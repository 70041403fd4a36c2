"""Check that the body which litellm is about to send still holds what was asked."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from spatialrep.querying.failures import NO_IMAGES
from spatialrep.querying.records import Request

IMAGE_DATA = re.compile(r"[A-Za-z0-9+/]{200}")
# litellm fits these to a provider's bounds, and the reply shows what came of it.
MAY_CHANGE = ("max_tokens", "max_completion_tokens", "top_logprobs")
TAKES_NO_TEMPERATURE = "For a model that takes none, set `temperatures: [default]` in its entry."


def objection(request: Request, litellms_own: Collection[str], body: dict[str, Any]) -> str | None:
    """Why the body is not the request, if it is not. `litellms_own` settings are never sent."""
    sent = list(_leaves("", body))
    if request.images and not any(IMAGE_DATA.search(str(value)) for _, value in sent):
        return f"litellm left the image out for `{request.model}`. {NO_IMAGES}"
    asked = request.parameters()
    if (temperature := asked.pop("temperature", None)) is not None:
        temperatures = [value for name, value in sent if name == "temperature"]
        if temperature not in temperatures:
            instead = f"temperature {temperatures[0]}" if temperatures else "no temperature"
            return (
                f"litellm would send `{request.model}` {instead} in place of {temperature:g}, so "
                f"nothing was sent. Choose one that it takes. {TAKES_NO_TEMPERATURE}"
            )
    # Providers have their own names for a parameter, so it is known by its value.
    numbers = [value for _, value in sent if _is_number(value)]
    for name, value in asked.items():
        is_checked = _is_number(value) and name not in MAY_CHANGE and name not in litellms_own
        if is_checked and value not in numbers:
            return (
                f"litellm would leave out or change `{name}` for `{request.model}`, so nothing was "
                "sent. Remove it from `params`."
            )
    return None


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _leaves(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(key, inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(name, inner)
    else:
        yield name, value
