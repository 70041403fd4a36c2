"""Providers that throttle and fail, and runs that are cut short, through the real workflow."""

import json
import os
import random
import resource
import signal
import threading
from collections import Counter
from itertools import pairwise

import pytest
from chat_server import PASSING_FAULTS, Response, completion, error
from responders import truthful
from study_folder import SIXTEEN_TRIALS, StudyFolder, api_model, replies_of, wait_until

TRIALS = 192
DESIGN = {
    "conditions": ["one_pair"],
    "custom_conditions": {"one_pair": {"generation_pairs": [], "rating_pairs": [["desk", "pen"]]}},
}
PRICE = {"input": 10, "output": 100}  # 100 tokens in and 10 out cost $0.002


def shard_of(study):
    (shard,) = study.path.glob("cache/*/t0.jsonl")
    return shard


def test_no_trial_is_lost_when_a_fifth_of_requests_fail(study, serve):
    chance = random.Random(1)
    server = serve(
        lambda call: chance.choice(PASSING_FAULTS) if chance.random() < 0.2 else truthful(call)
    )
    study.configure(api_model(server, max_concurrency=32), **DESIGN)
    output = study.run(replies_of("mock"))

    replies = study.replies("mock")
    assert len(replies) == TRIALS
    assert replies["reply"].str.match("Rating").all()
    # Had a client underneath retried by itself, the two counts would differ.
    assert f"{len(server.calls) - TRIALS} retries" in output
    assert len(shard_of(study).read_text().splitlines()) == TRIALS


def test_concurrency_drops_when_throttled_and_recovers(study, serve):
    def widens_halfway(call):
        server.capacity = 4 if len(server.answered) < 40 else None
        return truthful(call)

    server = serve(widens_halfway, latency=0.4, capacity=4)
    study.configure(api_model(server, max_concurrency=16), **DESIGN)
    study.run(replies_of("mock"))

    assert len(server.answered) == TRIALS
    assert len(server.calls) - TRIALS < 30
    assert max(call.in_flight for call in server.calls[-80:]) > 6


def test_retry_after_is_obeyed(study, serve):
    server = serve(lambda c: truthful(c) if c.number else error(429, "Wait", Retry_After="2"))
    study.configure(api_model(server), small=True)
    study.run(replies_of("mock"))
    assert server.calls[1].time - server.calls[0].time >= 2


def test_limits_hold_across_a_models_jobs(study, serve):
    def slow_until_both_jobs_ask(latency):
        def respond(call):
            if call.body["temperature"] != server.calls[0].body["temperature"]:
                server.latency = latency
            return truthful(call)

        server = serve(respond, latency=4)
        return server

    crowded, paced = slow_until_both_jobs_ask(0.3), slow_until_both_jobs_ask(0)
    study.configure(
        api_model(crowded, "crowded", max_concurrency=2),
        api_model(paced, "paced", max_concurrency=2, requests_per_minute=240),
        temperatures=[0, 1],
        # Enough trials that the first job is still asking when the second gets a slot.
        conditions=["five"],
        custom_conditions={"five": {**SIXTEEN_TRIALS, "grid_size": 5}},
    )
    study.run(*(replies_of(name, t) for name in ("crowded", "paced") for t in (0, 1)))

    assert max(call.in_flight for call in crowded.calls) == 2
    assert paced.calls[-1].time - paced.calls[-17].time >= 15 * 0.25
    for server in crowded, paced:
        temperatures = [call.body["temperature"] for call in server.calls]
        assert sum(first != second for first, second in pairwise(temperatures)) > 1


def test_providers_run_side_by_side_on_one_core(study, serve):
    """Seven jobs are one more than Snakemake would by itself run at once."""
    names = list("abcdefg")
    all_have_called = threading.Barrier(len(names))

    def waits_for_the_others(call):
        if call.number == 0:
            all_have_called.wait(200)
        return truthful(call)

    servers = {name: serve(waits_for_the_others) for name in names}
    study.configure(*(api_model(servers[name], name, max_attempts=1) for name in names), small=True)
    study.run(*map(replies_of, names), cores=1)
    assert [len(server.answered) for server in servers.values()] == [16] * len(names)


def test_a_lasting_fault_stops_its_model_and_the_others_finish(study, serve):
    faults = {
        "key": (error(401, "Incorrect API key provided"), "the key is missing or was refused"),
        "unknown": (error(404, "The model does not exist"), "the model `openai/mock` was not"),
        "picky": (error(400, "Unsupported: 'temperature'"), "the temperature was rejected"),
        "broke": (error(429, "Check your plan", "insufficient_quota"), "the account has no credit"),
    }
    servers = {name: serve(lambda _, fault=fault: fault) for name, (fault, _) in faults.items()}
    servers["fine"] = serve()
    study.configure(*(api_model(server, name) for name, server in servers.items()), small=True)
    output = study.run("--keep-going", *map(replies_of, servers), fails=True)

    for name, (_, cause) in faults.items():
        assert f"{name} t=0: ERROR: {cause}" in output
        assert len(servers[name].calls) == 1
    assert "`temperatures: [default]`" in output
    assert len(study.replies("fine")) == 16


@pytest.mark.parametrize("how", ["Ctrl-C", "kill", "kill the group", "kill -9"])
def test_an_interrupted_run_keeps_what_was_in_flight_and_asks_no_more(study, serve, how):
    go_on = threading.Event()

    def holds_after_twenty(call):
        assert call.number < 20 or go_on.wait(120)
        return truthful(call)

    server = serve(holds_after_twenty)
    study.configure(api_model(server, max_concurrency=4), **DESIGN)
    process = study.start(replies_of("mock"), start_new_session=True)
    wait_until(lambda: len(server.calls) == 24)
    if how in ("Ctrl-C", "kill the group"):
        os.killpg(process.pid, signal.SIGINT if how == "Ctrl-C" else signal.SIGTERM)
    else:  # Snakemake alone
        process.send_signal(signal.SIGTERM if how == "kill" else signal.SIGKILL)
    wait_until(lambda: "stopping" in (study.path / "logs/query_api/mock/t0.log").read_text())
    go_on.set()
    process.communicate(timeout=120)

    assert process.returncode != 0
    assert len(server.calls) == len(shard_of(study).read_text().splitlines()) == 24
    if how == "kill -9":
        study.run("--unlock", cores=None)
    study.run(replies_of("mock"))
    assert len(study.replies("mock")) == len(server.calls) == TRIALS


def test_a_full_disk_stops_the_job_and_its_torn_line_is_asked_again(study, serve):
    def fills_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    server = serve()
    study.configure(api_model(server, max_concurrency=4), **DESIGN)
    output = study.run(replies_of("mock"), fails=True, preexec_fn=fills_up)
    assert "Free some space" in output
    *whole, torn = shard_of(study).read_text().split("\n")
    assert torn
    assert len(server.calls) <= len(whole) + 4

    before = len(server.calls)
    study.run(replies_of("mock"))
    assert len(server.calls) - before == TRIALS - len(whole)
    assert len(study.replies("mock")) == TRIALS


def test_two_studies_share_a_cache_at_the_same_time(tmp_path_factory, serve):
    server, cache = serve(latency=0.3), tmp_path_factory.mktemp("cache")
    studies = {name: StudyFolder(tmp_path_factory.mktemp(name)) for name in ("one", "two")}
    for name, study in studies.items():
        study.configure(api_model(server, name), cache_dir=str(cache), small=True)
    for process in [study.start(replies_of(name)) for name, study in studies.items()]:
        output = process.communicate(timeout=300)[0]
        assert process.returncode == 0, output
    assert list(Counter(call.prompt for call in server.calls).values()) == [1] * 16


def test_the_budget_counts_requests_in_flight_and_raising_it_resumes(study, serve):
    server = serve(latency=0.3)
    model = api_model(server, price=PRICE, params={"max_tokens": 10}, max_concurrency=32)
    study.configure({**model, "max_usd": 0.021}, temperatures=[0, 1], small=True)
    output = study.run("results/tables/usage.csv", fails=True)
    assert "Raise `max_usd`" in output
    assert 9 <= len(server.calls) <= 10

    asked = len(server.calls)
    estimate = study.cli("estimate", "--configfile", "mine.yaml").stdout.splitlines()[1].split()
    assert estimate[:3] == ["mock", str(asked), str(32 - asked)]
    assert estimate[4:6] == [str(10 * (32 - asked)), "$0.05"]
    assert len(server.calls) == asked

    study.configure({**model, "max_usd": 1}, temperatures=[0, 1], small=True)
    study.run("results/tables/usage.csv")
    assert len(server.calls) == 32
    usage = study.table("usage")[["requests", "input_tokens", "output_tokens", "cost_usd"]]
    assert usage.to_numpy().tolist() == [[16, 1600, 160, 0.032]] * 2


def test_a_reasoning_model_without_a_price(study, serve):
    def thinks(call):
        thought = {"reasoning_content": "Let me think. " * 5000}
        if "Statement" in call.prompt:
            return Response(200, completion(None, "length", **thought))
        return Response(200, completion(truthful(call), "eos_token", **thought))

    server = serve(thinks)
    study.configure(api_model(server, temperatures=["default"]), small=True)
    output = study.run("results/tables/usage.csv")

    assert not any("temperature" in call.body for call in server.calls)
    assert "50% of the replies were cut off" in output
    assert output.count("no price is known") == 1
    assert study.trials()["status"].value_counts().to_dict() == {"ok": 8, "truncated": 8}
    assert study.table("usage")[["temperature", "cost_usd"]].isna().all(axis=None)
    record = json.loads(next(study.path.glob("cache/*/tdefault.jsonl")).read_text().split("\n")[0])
    assert record["format"] == 1
    assert record["request"]["messages"] == server.calls[0].body["messages"]
    assert record["reply"]["finish_reason"] == "eos_token"
    assert record["reply"]["model_version"] == "served-2026-01"
    assert record["reply"]["reasoning"].count("think") == 5000


def test_keys_go_where_they_are_named_and_nowhere_else(study, serve):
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

    assert "Put a valid one in the variable MY_KEY" in output
    assert {call.headers["authorization"] for call in keyed.calls} == {f"Bearer {named}"}
    assert len(keyless.answered) == 16
    files = [path for path in study.path.rglob("*") if path.is_file() and path.name != ".env"]
    seen = output + str(keyless.calls) + "".join(str(path.read_bytes()) for path in files)
    assert "above, says Bearer [key]" in seen
    assert named not in seen
    assert default not in seen + str(keyed.calls)
