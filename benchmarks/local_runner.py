"""The local runner against plain transformers, one prompt at a time, at temperature 0."""

import argparse
import time

from spatialrep.config.models import LocalModel
from spatialrep.config.study import load_study
from spatialrep.querying.local import LocalRunner
from spatialrep.querying.records import Request
from spatialrep.querying.requests import build_requests
from spatialrep.stimuli.prompts import build_prompts


def plain_reply(runner: LocalRunner, request: Request) -> str:
    inputs = runner.tokenizer.apply_chat_template(
        request.messages, add_generation_prompt=True, return_tensors="pt"
    ).to(runner.network.device)
    limit = request.sampling["max_tokens"]
    output = runner.network.generate(**inputs, do_sample=False, max_new_tokens=limit)
    return runner.tokenizer.decode(
        output[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    model = LocalModel(name="model", local=parser.parse_args().model)
    paper = load_study({"models": [model.model_dump()]}).condition("paper")
    # Every cell, once for each task.
    prompts = build_prompts({"paper": paper}, 1).query("figure == 'ring'")
    requests = build_requests(
        model, 0, prompts.drop_duplicates(["task", "x", "y"]).to_dict("records")
    )
    runner = LocalRunner(model)
    plain_reply(runner, requests[0])  # pages the weights in

    started = time.monotonic()
    batched = {request.key: reply.text for request, reply in runner.answer(requests)}
    middle = time.monotonic()
    plain = {request.key: plain_reply(runner, request) for request in requests}
    ours, theirs = middle - started, time.monotonic() - middle

    same = sum(batched[key] == text for key, text in plain.items())
    print(f"{len(requests)} trials on {runner.network.device}: {ours:.1f} s against {theirs:.1f} s")
    print(f"{theirs / ours:.1f} times as fast, with {same} of {len(requests)} replies the same")


if __name__ == "__main__":
    main()
