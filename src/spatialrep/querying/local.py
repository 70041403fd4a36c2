"""Ask a Hugging Face chat model on this machine."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from jinja2 import TemplateError
from transformers.utils.hub import cached_file

from spatialrep.config.models import LocalModel
from spatialrep.core.errors import QueryError
from spatialrep.core.names import digest
from spatialrep.core.probabilities import option_of
from spatialrep.querying import decoding
from spatialrep.querying.records import Reply, Request

log = logging.getLogger(__name__)


class LocalRunner:
    def __init__(self, model: LocalModel) -> None:
        self._model = model
        transformers.logging.disable_progress_bar()
        has_gpu = torch.accelerator.is_available()
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                model.local, revision=model.revision
            )
            self.network: Any = transformers.AutoModelForCausalLM.from_pretrained(
                model.local,
                revision=model.revision,
                # Most processors are several times slower in half precision.
                dtype=model.params.dtype or ("auto" if has_gpu else "float32"),
                device_map="auto" if has_gpu else None,
            )
        except (OSError, ValueError) as error:
            raise QueryError(
                f"cannot load `{model.local}`. Check `local` and `revision`, and HF_TOKEN if the "
                f"model is gated. transformers says: {error}"
            ) from None
        self._runtime = (
            f"transformers {transformers.__version__}, torch {torch.__version__}, "
            f"{self.network.device.type}, {str(self.network.dtype).removeprefix('torch.')}"
        )
        log.info("%s", self._runtime)

    def answer(self, requests: Sequence[Request]) -> Iterator[tuple[Request, Reply]]:
        """Replies in the order that they finish."""
        commit = self._commit()
        alike = defaultdict(list)
        for request in requests:
            alike[digest(request.sampling)].append(request)
        for group in alike.values():
            prompts = [self._encode(request) for request in group]
            read_out = self._weigh if "options" in group[0].sampling else self._generate
            for batch in decoding.batches(prompts, self._model.batch_size):
                asked, tokens = [group[i] for i in batch], [prompts[i] for i in batch]
                for row, reply in read_out(asked, tokens):
                    about = {
                        "model_version": commit or asked[row].model,
                        "input_tokens": len(tokens[row]),
                        "runtime": self._runtime,
                    }
                    yield asked[row], reply.model_copy(update=about)

    def _generate(
        self, requests: list[Request], prompts: list[list[int]]
    ) -> Iterator[tuple[int, Reply]]:
        temperature, end_tokens = requests[0].sampling["temperature"], self._end_tokens()
        for row, tokens in decoding.generate(
            self.network,
            prompts,
            [request.key for request in requests] if temperature else None,
            self._processors(temperature),
            end_tokens,
            self._model.params.max_tokens,
        ):
            text = self.tokenizer.decode(tokens, skip_special_tokens=True)
            ending = "stop" if tokens[-1] in end_tokens else "length"
            yield row, Reply(text=text, finish_reason=ending, output_tokens=len(tokens))

    def _weigh(
        self, requests: list[Request], prompts: list[list[int]]
    ) -> Iterator[tuple[int, Reply]]:
        """The model's own probabilities, untouched by any sampling setting, from one pass."""
        spellings = self._spellings(requests[0].sampling["options"])
        logits, _ = decoding.read_prompts(self.network, prompts)
        for row, shares in enumerate(logits.softmax(-1).cpu()):
            found = {text: shares[tokens].sum().item() for text, tokens in spellings.items()}
            likeliest = self.tokenizer.decode(shares.argmax())
            yield (
                row,
                Reply(text=likeliest, finish_reason=None, probabilities=found, output_tokens=1),
            )

    def _spellings(self, options: list[str]) -> dict[str, list[int]]:
        spellings = defaultdict(list)
        for token, text in enumerate(self._vocabulary):
            if option_of(text) in options:
                spellings[text].append(token)
        for option in set(options) - set(map(option_of, spellings)):
            raise QueryError(
                f"`{self._model.local}` has no single token for `{option}`, so its probability "
                "cannot be read. Leave the conditions that read probabilities out of its entry."
            )
        return spellings

    @cached_property
    def _vocabulary(self) -> list[str]:
        return list(self.tokenizer.batch_decode([[token] for token in range(len(self.tokenizer))]))

    def _commit(self) -> str | None:
        """What `revision` resolved to: the hub's cache names a snapshot's folder after it."""
        if self._model.files():
            return None
        config = cached_file(self._model.local, "config.json", revision=self._model.revision)
        return Path(str(config)).parent.name

    def _encode(self, request: Request) -> list[int]:
        if not request.sampling.get("chat_template", True):
            text = "\n\n".join(message["content"] for message in request.messages)
            return list(self.tokenizer.encode(text))
        if not self.tokenizer.chat_template:
            raise QueryError(
                f"`{self._model.local}` has no chat template. Name a chat model in `local`, or use "
                "conditions with `chat_template: false`."
            )
        try:
            tokens: list[int] = self.tokenizer.apply_chat_template(
                request.messages,
                add_generation_prompt=True,
                return_dict=False,
                **self._model.params.chat_template_kwargs or {},
            )
        except TemplateError as error:
            raise QueryError(f"the model's chat template rejects the prompt: {error}") from None
        return tokens

    def _end_tokens(self) -> set[int]:
        declared = self.network.generation_config.eos_token_id
        tokens = declared if isinstance(declared, list) else [declared]
        return {*tokens, self.tokenizer.eos_token_id} - {None}

    def _processors(self, temperature: float) -> transformers.LogitsProcessorList:
        """Only what the study asks for: a model's own sampling defaults would go unreported."""
        params = self._model.params
        steps = [
            (transformers.RepetitionPenaltyLogitsProcessor, params.repetition_penalty),
            (transformers.TemperatureLogitsWarper, temperature),
            (transformers.TopKLogitsWarper, params.top_k),
            (transformers.TopPLogitsWarper, params.top_p),
        ]
        return transformers.LogitsProcessorList(step(value) for step, value in steps if value)
