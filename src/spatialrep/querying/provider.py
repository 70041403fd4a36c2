"""Send one request through litellm, once, and check what comes back."""

import gc
import json
import math
import os
import re
import time
from collections import defaultdict
from typing import Any

from spatialrep.errors import QueryError
from spatialrep.finish import is_blocked
from spatialrep.models import ApiModel, Price
from spatialrep.querying import prices
from spatialrep.querying.failures import NO_IMAGES, NO_PROBABILITIES, PassingFailure, diagnose
from spatialrep.querying.keys import Keys, address_of
from spatialrep.querying.records import Reply, Request

# For some providers litellm keeps only the text of a message, and says nothing.
IMAGE_DATA = re.compile(r"[A-Za-z0-9+/]{200}")
# Otherwise importing litellm contacts the network and reads stray .env files.
LITELLM_ENVIRONMENT = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_MODE": "PRODUCTION",
    "LITELLM_LOG": "CRITICAL",
}


def _import_litellm() -> Any:
    os.environ.update(LITELLM_ENVIRONMENT)
    # The import makes millions of lasting objects, which the collector need not keep visiting.
    gc.disable()
    import litellm

    gc.freeze()
    gc.enable()
    litellm.suppress_debug_info = True
    litellm.drop_params = False
    return litellm


class Provider:
    def __init__(self, model: ApiModel, price: Price | None, keys: Keys) -> None:
        self._model, self._price, self._keys = model, price, keys
        self._address = address_of(model)
        self._litellm = _import_litellm()

    def send(self, request: Request) -> Reply:
        """Raises `PassingFailure` or `QueryError` when there is no reply."""
        logged: list[dict[str, Any]] = []
        started = time.monotonic()
        try:
            response = self._litellm.completion(
                model=self._model.api,
                messages=request.model_dump()["messages"],  # a copy: litellm edits them
                api_base=self._address,
                api_key=self._keys.key,
                timeout=self._model.timeout,
                logger_fn=lambda details: logged.append(dict(details)),
                **self._without_retries(),
                **request.sampling,
            )
        except Exception as error:
            raise self._diagnose(error, request) from None
        if request.images and not IMAGE_DATA.search(
            str([d.get("additional_args") for d in logged])
        ):
            raise QueryError(f"litellm left the image out for `{self._model.api}`. {NO_IMAGES}")
        raw = logged[-1].get("original_response") if logged else None
        reply = self._read(response, raw, time.monotonic() - started)
        if request.sampling.get("top_logprobs"):
            shares = {} if is_blocked(reply.finish_reason) else _first_token(response)
            return reply.model_copy(update={"probabilities": shares})
        return reply

    def _without_retries(self) -> dict[str, Any]:
        # Zhipu's client goes on retrying unless the setting is also listed as allowed.
        listed = (
            {"allowed_openai_params": ["max_retries"]} if self._model.api.startswith("zai/") else {}
        )
        return {"num_retries": 0, "max_retries": 0, **listed}

    def _diagnose(self, error: Exception, request: Request) -> Exception:
        said = " ".join(str(error).split("\nTraceback")[0].split())
        # litellm drops the provider's error code, which tells "no credit" from "slow down".
        cause: BaseException | None = error
        while cause and not isinstance(getattr(cause, "body", None), dict):
            cause = cause.__context__
        if code := cause and cause.body.get("code"):  # type: ignore[attr-defined]
            said += f" (code {code})"
        headers = getattr(error, "litellm_response_headers", None) or {}
        status = int(getattr(error, "status_code", 400))
        return diagnose(
            self._model,
            status,
            self._keys.scrub_error(said),
            headers.get("retry-after"),
            bool(request.images),
        )

    def _read(self, response: Any, raw: object, seconds: float) -> Reply:
        if not response.choices:
            raise PassingFailure("a response without choices")
        message = response.choices[0].message
        finish_reason, version = _as_the_provider_put_it(response, raw)
        text = message.content or (message.provider_specific_fields or {}).get("refusal") or ""
        reasoning = getattr(message, "reasoning_content", None)
        if finish_reason == "error" or not (text or finish_reason):
            raise PassingFailure("a response without a finished reply")
        usage = (
            response.usage
            if getattr(response, "usage", None) and response.usage.total_tokens
            else None
        )
        return Reply(
            text=self._keys.scrub_reply(text),
            finish_reason=finish_reason,
            model_version=version,
            reasoning=reasoning and self._keys.scrub_reply(reasoning),
            input_tokens=usage and usage.prompt_tokens,
            output_tokens=usage and usage.completion_tokens,
            reasoning_tokens=usage
            and getattr(usage.completion_tokens_details, "reasoning_tokens", None),
            cost_usd=usage and self._cost(response),
            seconds=round(seconds, 3),
        )

    def _cost(self, response: Any) -> float | None:
        if self._price is None:
            return None
        # litellm also knows the discounts, such as for a cached prompt.
        if not self._model.price and (billed := response._hidden_params.get("response_cost")):
            return float(billed)
        return prices.cost(
            self._price, response.usage.prompt_tokens, response.usage.completion_tokens
        )


def _first_token(response: Any) -> dict[str, float]:
    logprobs = response.choices[0].model_dump().get("logprobs") or {}
    tokens = logprobs.get("content") or [{}]
    probabilities: dict[str, float] = defaultdict(float)
    for candidate in tokens[0].get("top_logprobs") or ():
        probabilities[candidate["token"]] += math.exp(candidate["logprob"])
    if not probabilities:
        raise QueryError(f"the reply came without `logprobs`. {NO_PROBABILITIES}")
    return dict(probabilities)


def _as_the_provider_put_it(response: Any, raw: object) -> tuple[str | None, str | None]:
    """The finish reason and the model's version, both of which litellm rewrites."""
    choice = response.choices[0]
    native = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    body = json.loads(raw) if isinstance(raw, str) and raw.lstrip().startswith("{") else {}
    if body.get("choices"):
        finish_reason = body["choices"][0].get("finish_reason")
    else:
        finish_reason = (
            body.get("stop_reason") or body.get("done_reason") or native or choice.finish_reason
        )
    return finish_reason, body.get("model") or body.get("modelVersion") or response.model
