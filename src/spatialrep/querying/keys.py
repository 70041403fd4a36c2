"""Find a model's key, and keep every key out of what is written or sent elsewhere."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from dotenv import dotenv_values, load_dotenv

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError

if TYPE_CHECKING:  # the Snakefile imports this module, and needs no records
    from spatialrep.querying.records import Reply

# Without some key, litellm would send the provider's own to the custom endpoint.
NO_KEY = "none"
CREDENTIAL = re.compile(r"(_KEY|_TOKEN|_SECRET|_PASSWORD|_ORGANIZATION|_ORG_ID|_PROJECT_ID)$")
# Providers quote a wrong key with its middle starred out.
QUOTED_KEY = re.compile(r"\bsk-[\w*.-]{4,}|[\w-]*\*{3,}[\w-]+")
SHORTEST_SECRET = 12


def load_environment() -> None:
    """Variables that are already set win over those in the study's `.env`."""
    load_dotenv(".env", encoding="utf-8-sig")


def address_of(model: ApiModel) -> str | None:
    """`api_base`, or else the address to which the environment redirects the provider."""
    provider = model.api.split("/")[0].removesuffix("_chat").upper()
    if "/" not in model.api:
        provider = "ANTHROPIC" if model.api.startswith("claude") else "OPENAI"
    # Read without being exported, because Snakemake's own process asks too.
    variables = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    redirect = variables.get(f"{provider}_BASE_URL") or variables.get(f"{provider}_API_BASE")
    return model.api_base or redirect or None


def endpoint_of(model: ApiModel) -> str | None:
    """The address as it may be written down: without any login or query."""
    if (address := address_of(model)) is None:
        return None
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}".rstrip("/")


class Keys:
    """The key to send for a model, and the secrets to keep out of what comes back."""

    def __init__(self, model: ApiModel, is_needed: bool = True) -> None:
        self._secrets = {
            value
            for name, value in os.environ.items()
            if CREDENTIAL.search(name) and len(value) >= SHORTEST_SECRET
        }
        # None leaves it to litellm to read the provider's usual variable.
        self.key = NO_KEY if model.api_base else None
        if model.api_key_env:
            self.key = os.environ.get(model.api_key_env, "").strip()
            if is_needed and not self.key:
                raise QueryError(
                    f"the variable {model.api_key_env}, named in `api_key_env`, is not set. "
                    "Export it, or put it in a file called .env in the study's folder."
                )
            self._secrets |= {self.key} - {""}

    def scrub_error(self, text: str) -> str:
        """The text without any key that is known, or that looks like one."""
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, "[key]")
        return QUOTED_KEY.sub("[key]", text)

    def scrub(self, reply: "Reply") -> "Reply":
        """The reply without the key. A short stand-in such as "test" may be a word, and stays."""
        if not self.key or len(self.key) < SHORTEST_SECRET:
            return reply
        texts = {"text": reply.text, "reasoning": reply.reasoning}
        return reply.model_copy(
            update={name: text.replace(self.key, "[key]") for name, text in texts.items() if text}
        )


@contextmanager
def other_credentials_hidden(model: ApiModel) -> Iterator[None]:
    """Clients add tokens and account names from the environment, even for a custom endpoint."""
    # AWS keys only sign requests.
    names = [name for name in os.environ if CREDENTIAL.search(name) and not name.startswith("AWS_")]
    hidden = {name: os.environ.pop(name) for name in names if model.api_base}
    try:
        yield
    finally:
        os.environ.update(hidden)
