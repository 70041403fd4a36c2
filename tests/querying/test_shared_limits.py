"""A model's jobs share its slots, pace and budget. Lock files treat threads as they do jobs."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise

import portalocker
import pytest
from designs import API, prompts_of
from pyrate_limiter import SQLiteBucket
from responders import truthful
from study_folder import SIXTEEN_TRIALS, wait_until

from spatialrep.config.models import ApiModel
from spatialrep.querying.cache import locks
from spatialrep.querying.money.budget import Budget
from spatialrep.querying.providers.gate import Gate
from spatialrep.querying.requests import build_requests

SIXTEEN = prompts_of("paper", **SIXTEEN_TRIALS)


def two_gates(folder, **limits):
    model = ApiModel(**API, **limits)
    requests = build_requests(model, 0, SIXTEEN.to_dict("records"))
    return [Gate(model, folder, Budget(model, folder, requests)) for _ in range(2)]


def test_a_busy_job_lets_a_waiting_one_have_the_slot(tmp_path, monkeypatch):
    """The system wakes a waiter at its leisure. Here it does so only once the busy job stalls."""
    busy, waiting = two_gates(tmp_path, max_concurrency=1)
    is_waiting, is_woken = threading.Event(), threading.Event()
    lock, order = portalocker.lock, []

    def slow_to_wake(file, flags):
        try:
            lock(file, flags | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            if threading.current_thread() is threading.main_thread():
                is_woken.set()
            else:
                is_waiting.set()
                is_woken.wait()
            lock(file, flags)

    def send(gate, name):
        with gate.admit():
            order.append(name)

    monkeypatch.setattr(portalocker, "lock", slow_to_wake)
    with ThreadPoolExecutor() as pool:
        with busy.admit():
            pool.submit(send, waiting, "waiting")
            wait_until(is_waiting.is_set)
        send(busy, "busy")
        is_woken.set()
    assert order == ["waiting", "busy"]


def test_two_jobs_share_the_slots_and_never_exceed_them(serve, ask, tmp_path):
    both_slots = threading.Barrier(2)

    def is_anyone_in_line():
        return any(map(locks.is_held, tmp_path.glob("cache/*/limits/slot-0.queue")))

    def respond(call):
        if call.number == 0:
            wait_until(is_anyone_in_line)
        elif call.number < 3:
            both_slots.wait(120)
        return truthful(call)

    server = serve(respond)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda t: ask(server, SIXTEEN, t, max_concurrency=2), [0, 1]))

    assert max(call.in_flight for call in server.calls) == 2
    assert {call.body["temperature"] for call in server.calls[1:3]} == {0, 1}


def test_two_jobs_keep_one_pace(tmp_path, monkeypatch):
    milliseconds, sent = [10**12], []

    def sleep(_, seconds):
        milliseconds[0] += round(1000 * max(0, seconds))

    monkeypatch.setattr(SQLiteBucket, "now", lambda _: milliseconds[0])
    monkeypatch.setattr(Gate, "sleep", sleep)
    for gate in two_gates(tmp_path, requests_per_minute=240) * 8:
        with gate.admit():
            sent.append(milliseconds[0])
    assert all(250 <= later - earlier < 275 for earlier, later in pairwise(sent))


@pytest.mark.parametrize(("max_usd", "has_room"), [(0.0015, False), (0.0025, True)])
def test_the_budget_counts_another_jobs_request_in_flight(tmp_path, monkeypatch, max_usd, has_room):
    class Waits(Exception):
        pass

    def sleep(_, seconds):
        if seconds > 0:
            raise Waits

    # A request may cost $0.001, and the other job has one in flight in its last slot.
    limits = {"price": {"input": 0, "output": 100}, "params": {"max_tokens": 10}}
    gate, _ = two_gates(tmp_path, max_usd=max_usd, **limits)
    monkeypatch.setattr(Gate, "sleep", sleep)
    is_admitted = False
    with locks.holding(tmp_path / "slot-7.lock"), suppress(Waits), gate.admit():
        is_admitted = True
    assert is_admitted == has_room
