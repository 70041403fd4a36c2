"""Replies of up to 300 tokens from a local model: this version, the first release, and `generate`.

Each is timed as a whole command, with loading, on the same step-by-step prompts at temperature 0.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import first_release, measure
from study_folder import StudyFolder, replies_of

from spatialrep.config.study import read_study
from spatialrep.stimuli.prompts import list_trials

MAX_TOKENS, BATCH_SIZE = 300, 48
LOAD = """
import json, sys, transformers
name, dtype = sys.argv[1:]
tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side="left")
network = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype)
"""
BATCHED_GENERATE = f"""{LOAD}
chats, texts = [[dict(role="user", content=each)] for each in json.load(open("prompts.json"))], []
for start in range(0, len(chats), {BATCH_SIZE}):
    inputs = tokenizer.apply_chat_template(
        chats[start : start + {BATCH_SIZE}], add_generation_prompt=True, padding=True,
        return_tensors="pt", enable_thinking=False,
    )
    output = network.generate(
        **inputs, do_sample=False, max_new_tokens={MAX_TOKENS}, use_cache=True
    )
    texts += tokenizer.batch_decode(
        output[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True
    )
json.dump(texts, open("texts.json", "w"))
"""


def seconds(label: str, study: StudyFolder, command: list[str]) -> float:
    run = measure(command, study.path, study.environment)
    assert run.succeeded, run.output
    print(f"{label}: {run.seconds:.0f} s, {run.largest_process_mb:.0f} MB", flush=True)
    return run.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--dtype", default="float32")
    parser.add_argument(
        "--grid-size", type=int, default=5, help="5 gives 120 trials, and 3 gives 40"
    )
    arguments = parser.parse_args()
    explicit = (
        read_study([]).condition("explicit").model_copy(update={"grid_size": arguments.grid_size})
    )
    params = {
        "max_tokens": MAX_TOKENS,
        "dtype": arguments.dtype,
        "chat_template_kwargs": {"enable_thinking": False},
    }
    model = {"name": "m", "local": arguments.model, "batch_size": BATCH_SIZE, "params": params}
    design = {
        "conditions": ["long"],
        "custom_conditions": {"long": explicit.model_dump(mode="json", exclude_defaults=True)},
    }

    # Otherwise the first to be timed would pay for the download, and for reading it from disk.
    subprocess.run([sys.executable, "-c", LOAD, arguments.model, arguments.dtype], check=True)
    with first_release() as release, tempfile.TemporaryDirectory() as folder:
        now, then = StudyFolder(folder), StudyFolder(release, files=())
        then.environment["PYTHONPATH"] = str(release / "src")
        for study in now, then:
            study.configure(model, **design)
        ours = seconds("this version", now, now.command(replies_of("m")))
        replies = now.replies("m")
        print(f"{len(replies)} replies, of {replies['output_tokens'].mean():.0f} tokens on average")

        def compare(label: str, theirs: float, texts: list[str]) -> None:
            same = (replies["reply"] == texts).sum()
            print(f"{theirs / ours:.2f} times as fast as {label}, with {same} replies the same")

        released = seconds("the first release", then, then.command(replies_of("m")))
        compare("the first release", released, then.replies("m")["reply"].tolist())
        prompts = [trial["prompt"] for trial in list_trials({"long": explicit}, 1)]
        Path(folder, "prompts.json").write_text(json.dumps(prompts))
        command = [sys.executable, "-c", BATCHED_GENERATE, arguments.model, arguments.dtype]
        plain = seconds("batched generate", now, command)
        compare("batched generate", plain, json.loads(Path(folder, "texts.json").read_text()))


if __name__ == "__main__":
    main()
