"""Ask a Hugging Face chat model on this machine."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.utils.hub import cached_file

from spatialrep.errors import QueryError
from spatialrep.models import LocalModel
from spatialrep.querying import decoding
from spatialrep.querying.records import Reply, Request

log = logging.getLogger(__name__)


class LocalRunner:
    def __init__(self, model: LocalModel) -> None:
        self._model = model
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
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
        """Replies in the order that they finish. The requests share their sampling settings."""
        prompts = [self._encode(request) for request in requests]
        temperature = requests[0].sampling["temperature"]
        end_tokens, commit = self._end_tokens(), self._commit()
        for batch in decoding.batches(prompts, self._model.batch_size):
            finished = decoding.generate(
                self.network,
                [prompts[index] for index in batch],
                [requests[index].key for index in batch] if temperature else None,
                self._processors(temperature),
                end_tokens,
                self._model.params.max_tokens,
            )
            for row, tokens in finished:
                request = requests[batch[row]]
                yield (
                    request,
                    Reply(
                        text=self.tokenizer.decode(tokens, skip_special_tokens=True),
                        finish_reason="stop" if tokens[-1] in end_tokens else "length",
                        model_version=commit or request.model,
                        input_tokens=len(prompts[batch[row]]),
                        output_tokens=len(tokens),
                        runtime=self._runtime,
                    ),
                )

    def _commit(self) -> str | None:
        """What `revision` resolved to: the hub's cache names a snapshot's folder after it."""
        if self._model.files():
            return None
        config = cached_file(self._model.local, "config.json", revision=self._model.revision)
        return Path(str(config)).parent.name

    def _encode(self, request: Request) -> list[int]:
        if not self.tokenizer.chat_template:
            raise QueryError(
                f"`{self._model.local}` has no chat template; name a chat model in `local`."
            )
        tokens: list[int] = self.tokenizer.apply_chat_template(
            request.messages,
            add_generation_prompt=True,
            return_dict=False,
            **self._model.params.chat_template_kwargs or {},
        )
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
