"""`submit` and `import`, against a batch service on loopback."""

import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pandas as pd
import pytest
from batch_server import BatchServer
from chat_server import Response, completion, error
from designs import prompts_of
from responders import truthful
from study_folder import SIXTEEN_TRIALS

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError
from spatialrep.querying.batches import service
from spatialrep.querying.money.ledger import Ledger

KEY = "key-0123456789abcdef"
SIXTEEN = prompts_of("paper", **SIXTEEN_TRIALS)
# The server's replies have 100 tokens in and 10 out, which cost $0.0012 live.
PRICED = {"price": {"input": 10, "output": 20}, "params": {"max_tokens": 50}}


@pytest.fixture(params=["openai"])
def server(request, study, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    study.environment["MY_KEY"] = KEY
    monkeypatch.setattr(service, "SECONDS_TO_APPEAR", 0)
    with BatchServer(truthful, KEY, request.param == "azure") as server:
        api = "azure/mine" if server.is_azure else "openai/served"
        server.entry = {"name": "m", "api": api, "api_base": server.base, "api_key_env": "MY_KEY"}
        server.entry |= PRICED
        study.configure(server.entry, small=True)
        yield server


in_both_forms = pytest.mark.parametrize("server", ["openai", "azure"], indirect=True)


@in_both_forms
def test_batches_give_a_live_runs_replies_and_no_trial_is_paid_for_twice(server, cli, ask, study):
    assert "16 requests are in the batch batch_0" in cli("submit", "m")
    assert "no new batch" in cli("submit", "m")
    assert "batch_0 is in_progress: 0 of 16" in cli("import", "m")
    with pytest.raises(QueryError, match="16 trials are in a batch that is out"):
        ask(server, SIXTEEN, **server.entry)

    server.finish(failing=9, status="expired")
    assert "7 new, 0 already there, 9 failed" in cli("import", "m")
    assert "9 requests are in the batch batch_1" in cli("submit", "m")
    server.finish(failing=2)
    assert "2 trials have no reply yet" in cli("import", "m")
    assert "No submitted batch" in cli("import", "m")
    from_batches = ask(server, SIXTEEN, **server.entry)
    assert from_batches["cost_usd"].sum() == pytest.approx(14 * 0.0006 + 2 * 0.0012)
    assert len(paid := server.paid_for()) == len(set(paid)) == 16
    written = [path for path in study.path.glob("cache/**/*") if path.is_file()]
    assert not any(KEY.encode() in path.read_bytes() for path in written)

    (study.path / "cache").rename(study.path / "from_batches")
    live = ask(server, SIXTEEN, **server.entry)
    pd.testing.assert_frame_equal(
        *(t.drop(columns=["time", "cost_usd", "is_batch"]) for t in (from_batches, live))
    )
    assert set(server.paid_for()) == set(paid)


@pytest.mark.parametrize(
    ("server", "step"), [("openai", "created"), ("azure", "create")], indirect=["server"]
)
def test_a_submission_that_is_killed_is_neither_lost_nor_sent_twice(server, cli, study, step):
    is_there, is_dead = threading.Event(), threading.Event()

    def hang(name):
        if name == step and not is_there.is_set():
            is_there.set()
            is_dead.wait(120)
            return Response(None)
        return None

    server.step = hang
    command = [sys.executable, "-m", "spatialrep", "submit", "m", "--configfile", "mine.yaml"]
    with subprocess.Popen(command, env=study.environment) as process:
        assert is_there.wait(120)
        process.kill()
    is_dead.set()
    cli("submit", "m")
    assert len(server.batches) == 1
    server.finish()
    assert "Every trial has its reply" in cli("import", "m")


@in_both_forms
@pytest.mark.parametrize("step", ["upload", "uploaded", "create", "created"])
@pytest.mark.parametrize("fault", [Response(None), error(500, "Oops")], ids=["dropped", "500"])
def test_a_fault_at_any_step_leaves_one_batch(server, cli, study, step, fault, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    server.step = lambda name: fault if name == step else None
    with pytest.raises(SystemExit, match="batch service failed"):
        cli("submit", "m")
    server.step = lambda _: None
    # A later batch, of another study, comes first in the service's list.
    study.configure(server.entry, temperatures=[1], small=True, cache_dir="other")
    cli("submit", "m")
    study.configure(server.entry, small=True)
    cli("submit", "m")
    server.finish()
    assert "16 new" in cli("import", "m")
    assert len(paid := server.paid_for()) == len(set(paid)) == 32


def test_two_submissions_at_once_make_one_batch(server, cli):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: cli("submit", "m"), range(2)))
    assert len(server.batches) == 1


def test_a_refused_or_failed_batch_frees_its_trials(server, cli):
    server.step = lambda name: error(400, "Too many") if name == "create" else None
    with pytest.raises(SystemExit, match="Too many"):
        cli("submit", "m")
    assert "No batch of m is out" in cli("import", "m", "--abandon")
    server.step = lambda _: None
    cli("submit", "m")
    server.batches["batch_0"].status = "failed"
    assert "16 trials have no reply yet" in cli("import", "m")


def test_another_server_is_sent_only_the_key_that_its_entry_names(server, cli, study, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    study.configure(server.entry | {"api_key_env": None}, small=True)
    with pytest.raises(SystemExit, match="the key is missing or was refused"):
        cli("submit", "m")
    assert not server.files


def test_replies_from_another_model_wait_until_they_are_accepted(server, cli, study):
    study.configure(server.entry | {"api": "openai/unlisted"}, small=True)
    cli("submit", "m")
    server.finish()
    with pytest.raises(SystemExit, match="--accept-version served-2026-01"):
        cli("import", "m")
    assert "16 new" in cli("import", "m", "--accept-version", "served-2026-01")


def test_a_batch_that_is_out_holds_its_worst_case_of_the_budget(server, cli, ask, study):
    # A reply may cost $0.01 live, so the batch may cost $0.08.
    entry = server.entry | {"price": {"input": 0, "output": 200}, "max_usd": 0.085}
    study.configure(entry, small=True)
    assert "may cost up to $0.08" in cli("submit", "m")
    with pytest.raises(QueryError, match=r"stopped at the budget.*\$0.0800 is held"):
        ask(server, temperature=1, **entry)
    study.configure(entry, temperatures=[1], small=True)
    with pytest.raises(SystemExit, match=r"\$0.08 is held for batches"):
        cli("submit", "m")
    cli("import", "m", "--abandon")
    assert len(ask(server, temperature=1, **entry)) == 1


@pytest.mark.parametrize("seed", range(12))
def test_spending_stays_within_the_budget_and_is_all_counted(server, cli, ask, study, seed):
    chance = random.Random(seed)
    price = {"input": chance.uniform(0, 20), "output": chance.uniform(1, 80)}
    limit, reporting = chance.choice([5, 300, 4000]), ["plain", "in_total", "in_details"][seed % 3]
    at_most = (400 * price["input"] + limit * price["output"]) / 1e6
    entry = server.entry | {"price": price, "params": {"max_tokens": limit}}
    entry |= {
        "max_usd": at_most * chance.uniform(10, 40),
        "max_concurrency": chance.choice([1, 16]),
    }
    charges = []

    def respond(call):
        own = random.Random(f"{seed} {len(charges)}")
        read, written = own.randint(1, len(call.prompt)), own.choice([1, limit // 2, limit])
        usage = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        }
        if reporting == "in_total":
            usage["completion_tokens"] = 1
        elif reporting == "in_details":
            usage["completion_tokens_details"] = {"reasoning_tokens": written - 1}
        share = 0.5 if hasattr(call, "is_batch") else 1
        charges.append(share * (read * price["input"] + written * price["output"]) / 1e6)
        # A server may give up on a reply, and charge for it.
        ending = "error" if own.random() < 0.1 else "stop"
        return Response(200, completion(f"above {len(charges)}", ending) | {"usage": usage})

    server.respond = respond
    for temperature in 0, 0.3, 0.6, 1:
        study.configure(entry, temperatures=[temperature], small=True)
        with suppress(SystemExit, QueryError):
            if chance.random() < 0.5:
                cli("submit", "m")
            else:
                ask(server, SIXTEEN, temperature, **entry)
        if chance.random() < 0.3:
            server.finish(failing=chance.randrange(4))
            cli("import", "m")
    server.finish()
    cli("import", "m")
    (folder,) = study.path.glob("cache/*")
    ledger = Ledger(ApiModel(**entry), folder)
    assert 0 < sum(charges) <= entry["max_usd"]
    assert (ledger.reserved(), ledger.spent()) == (0, pytest.approx(sum(charges)))
