"""What only the real workflow shows: scheduling, signals, keys, reruns and the usage table."""

import json
import os
import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from cached_replies import answer, fill_cache, query_jobs
from chat_server import Response, completion, error
from designs import prompts_of
from responders import truthful
from study_folder import SIXTEEN_TRIALS, api_model, replies_of, wait_until

from spatialrep.core.errors import QueryError

SIXTEEN = prompts_of("paper", **SIXTEEN_TRIALS)
QUICK_LITELLM = """
from types import SimpleNamespace

import httpx

types = SimpleNamespace(utils=SimpleNamespace(all_litellm_params=["num_retries", "max_retries"]))
client = httpx.Client(timeout=None, verify=False)

def completion(api_base, **body):
    reply = client.post(f"{api_base}/chat/completions", json=body)
    return SimpleNamespace(model_dump=lambda **_: reply.json(), _hidden_params={})
"""


def stand_in_for_litellm(study):
    """Where the client is beside the point, since the real one takes seconds to import."""
    (folder := study.path / "stand_in").mkdir()
    (folder / "litellm.py").write_text(QUICK_LITELLM)
    paths = [str(folder), study.environment.get("PYTHONPATH")]
    study.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def shard_of(study):
    (shard,) = study.path.glob("cache/*/t0.jsonl")
    return shard


def test_a_job_imports_nothing_slow_before_it_looks_in_the_cache():
    code = "import sys, spatialrep.pipeline.query_job, spatialrep.querying.providers.ask_api"
    modules = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])
    assert not {"litellm", "pandas", "numpy", "PIL"} & set(modules.decode().split())


def test_providers_and_their_temperatures_run_side_by_side_on_one_core(study, serve):
    """Seven jobs are one more than Snakemake would by itself run at once."""
    jobs = {"a": [0, 0.5, 1], "b": [0, 1], "c": [0, 1]}
    study.configure(*(api_model(serve(), n, temperatures=t) for n, t in jobs.items()), small=True)
    targets = [replies_of(name, t) for name in jobs for t in jobs[name]]

    def all_are_waiting():
        assert process.poll() is None, process.stdout.read()
        logs = study.path.glob("logs/query_api/*/*.log")
        return sum("waiting for another job" in log.read_text() for log in logs) == 7

    with ExitStack() as shards:
        for shard, requests in query_jobs(study):
            shards.callback(answer, shards.enter_context(shard.writing()), requests)
        process = study.start(*targets, cores=1)
        wait_until(all_are_waiting)
    output = process.communicate(timeout=120)[0]
    assert process.returncode == 0, output
    assert [len(study.replies(name)) for name in jobs] == [16] * 3


@pytest.mark.parametrize("how", ["Ctrl-C", "kill", "kill the group", "kill -9"])
def test_an_interrupted_run_keeps_what_was_in_flight_and_asks_no_more(study, serve, how):
    go_on = threading.Event()

    def holds_after_five(call):
        assert call.number < 5 or go_on.wait(120)
        return truthful(call)

    server, log = serve(holds_after_five), study.path / "logs/query_api/mock/t0.log"
    study.configure(api_model(server, max_concurrency=4), small=True)
    stand_in_for_litellm(study)
    # A test run in the background inherits an order to ignore Ctrl-C.
    heeds = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    process = study.start(replies_of("mock"), start_new_session=True, preexec_fn=heeds)
    wait_until(lambda: len(server.calls) == 9)
    if how in ("Ctrl-C", "kill the group"):
        os.killpg(process.pid, signal.SIGINT if how == "Ctrl-C" else signal.SIGTERM)
    else:  # Snakemake alone
        process.send_signal(signal.SIGTERM if how == "kill" else signal.SIGKILL)
    wait_until(lambda: "stopping" in log.read_text())
    go_on.set()
    process.communicate(timeout=120)

    assert process.returncode != 0
    assert len(server.calls) == len(shard_of(study).read_text().splitlines()) == 9
    assert "asked 9 trials" in log.read_text()
    if how == "kill -9":
        study.run("--unlock", cores=None)
    study.run(replies_of("mock"))
    assert len(study.replies("mock")) == len(server.calls) == 16


def test_a_full_disk_stops_the_job_and_its_torn_line_is_asked_again(study, serve, ask):
    def fills_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    server = serve(lambda call: truthful(call) + " " * 15_000)
    study.configure(api_model(server, max_concurrency=4), small=True)
    stand_in_for_litellm(study)
    assert "Free some space" in study.run(replies_of("mock"), fails=True, preexec_fn=fills_up)
    *whole, torn = shard_of(study).read_text().split("\n")
    assert torn
    assert (before := len(server.calls)) <= len(whole) + 4

    assert len(ask(server, SIXTEEN)) == 16
    assert len(server.calls) - before == 16 - len(whole)


def test_a_spent_budget_is_estimated_and_raising_it_resumes(study, serve, ask):
    # 100 tokens in and 10 out cost $0.002.
    model = {"price": {"input": 10, "output": 100}, "params": {"max_tokens": 10}}
    server, short = serve(), {**model, "max_usd": 0.021, "max_concurrency": 32}
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(ask, server, SIXTEEN, t, **short) for t in (0, 1)]:
            with pytest.raises(QueryError, match="Raise `max_usd`"):
                job.result()
    assert 9 <= (asked := len(server.calls)) <= 10

    study.configure(api_model(server, **model, max_usd=1), temperatures=[0, 1], small=True)
    estimate = study.cli("estimate", "--configfile", "mine.yaml").stdout.splitlines()[1].split()
    assert estimate[:3] == ["mock", str(asked), str(32 - asked)]
    assert estimate[4:6] == [str(10 * (32 - asked)), "$0.05"]
    assert len(server.calls) == asked

    stand_in_for_litellm(study)
    study.run("results/tables/usage.csv")
    assert len(server.calls) == 32
    usage = study.table("usage")[["requests", "input_tokens", "output_tokens", "cost_usd"]]
    assert usage.to_numpy().tolist() == [[16, 1600, 160, 0.032]] * 2


def test_a_reasoning_model_without_a_price(study, serve, ask):
    def thinks(call):
        thought = {"reasoning_content": "Let me think. " * 5000}
        if "Statement" in call.prompt:
            return Response(200, completion(None, "length", **thought))
        return Response(200, completion(truthful(call), "eos_token", **thought))

    ask(server := serve(thinks), SIXTEEN, temperature=None, max_concurrency=1)
    study.configure(api_model(server, temperatures=["default"]), small=True)
    output = study.run("results/tables/usage.csv")

    assert not any("temperature" in call.body for call in server.calls)
    assert "50% of the replies were cut off" in output
    assert output.count("no price is known") == 2  # before any request, and in the summary
    assert study.trials()["status"].value_counts().to_dict() == {"ok": 8, "truncated": 8}
    assert study.table("usage")[["temperature", "cost_usd"]].isna().all(axis=None)
    record = json.loads(next(study.path.glob("cache/*/tdefault.jsonl")).read_text().split("\n")[0])
    assert record["format"] == 1
    assert record["request"]["messages"] == server.calls[0].body["messages"]
    assert record["reply"]["finish_reason"] == "eos_token"
    assert record["reply"]["model_version"] == "served-2026-01"
    assert record["reply"]["reasoning"].count("think") == 5000


def test_weights_that_are_replaced_by_older_files_are_run_again(study):
    (weights := study.path / "tuned/model.safetensors").parent.mkdir()
    weights.write_text("first")
    study.configure({"name": "m", "local": str(weights.parent)}, small=True)
    fill_cache(study)
    study.run(replies_of("m"))
    assert study.pending(replies_of("m")) == {}

    weights.write_text("other")
    os.utime(weights, (1e9, 1e9))
    assert study.pending(replies_of("m")) == {"query_local": 1}


def test_keys_go_only_where_they_are_named_and_a_refused_one_stops_only_its_model(study, serve):
    named, default = "named-0123456789abcdef", "sk-default-0123456789abcdef"

    def echoes(call):
        heard = call.headers["authorization"]
        return f"above, says {heard}" if call.number < 8 else error(401, f"Bad key: {heard}")

    keyed, keyless = serve(echoes), serve()
    (study.path / ".env").write_text(f"MY_KEY={named}\n")
    study.environment["OPENAI_API_KEY"] = default
    study.configure(
        api_model(keyed, "keyed", api_key_env="MY_KEY"), api_model(keyless, "keyless"), small=True
    )
    output = study.run("--keep-going", replies_of("keyed"), replies_of("keyless"), fails=True)

    assert "keyed t=0: ERROR: the key is missing or was refused" in output
    assert "Put a valid one in the variable MY_KEY" in output
    assert {call.headers["authorization"] for call in keyed.calls} == {f"Bearer {named}"}
    assert len(keyless.answered) == len(study.replies("keyless")) == 16
    files = [path for path in study.path.rglob("*") if path.is_file() and path.name != ".env"]
    seen = output + str(keyless.calls) + "".join(str(path.read_bytes()) for path in files)
    assert "above, says Bearer [key]" in seen
    assert named not in seen
    assert default not in seen + str(keyed.calls)
