"""What comes back from a provider, what it costs, and the most that it could have cost."""

import pytest
from chat_server import Response, completion, model_response, output_message
from designs import API, prompts_of
from study_folder import SIXTEEN_TRIALS, api_model

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.config.models import ApiModel
from spatialrep.core.errors import QueryError
from spatialrep.core.finish import is_cut_off
from spatialrep.querying.cache.records import Reply
from spatialrep.querying.money import prices
from spatialrep.querying.money.budget import Budget
from spatialrep.querying.providers.completions import UnusableReply, read_completion
from spatialrep.querying.providers.failures import TransientError
from spatialrep.querying.providers.keys import Keys
from spatialrep.querying.providers.provider import Provider
from spatialrep.querying.requests import build_requests

SIXTEEN, MANY = prompts_of("paper", **SIXTEEN_TRIALS), prompts_of("paper").tail(192)
TRIAL = SIXTEEN.to_dict("records")[0]
QWEN = "dashscope/qwen-plus-2025-07-14"  # $0.40 in, $1.20 out and $4 for thinking


def priced(trial=TRIAL, **settings):
    model = ApiModel(**API | settings)
    return model, build_requests(model, 0, [trial])[0]


def using(**usage):
    body = completion("above")
    return body | {"usage": body["usage"] | usage}


@pytest.fixture(params=["live", "batch"])
def read(request, serve):
    """The reply in a body and its cost, through litellm or straight from the body."""

    def read(body, trial=TRIAL, **settings):
        server = serve(lambda _: Response(200, body))
        model, asked = priced(trial, **api_model(server) | settings)
        if request.param == "live":
            reply = Provider(model, Keys(model)).send(asked)
        else:
            reply = read_completion(asked, body, body)
        return reply.model_copy(update={"cost_usd": prices.cost_of(model, reply)})

    return read


@pytest.mark.parametrize(
    ("cost", "upstream", "is_byok", "total"),
    [
        (0, 0.5, True, 0.5),
        (0.025, 0.5, True, 0.525),
        (0.025, 0.5, None, 0.525),
        (0.5, 0.5, False, 0.5),
        (0.4, 0.5, False, 0.4),
        (0.5, 0.5, None, 0.5),
        (0.5, None, False, 0.5),
        (0, None, True, None),
    ],
)
def test_openrouters_charge_counts_once_whoever_holds_the_key(read, cost, upstream, is_byok, total):
    body = using(cost=cost, is_byok=is_byok, cost_details={"upstream_inference_cost": upstream})
    assert read(body, api="openrouter/unlisted/model").cost_usd == pytest.approx(total)


def test_the_users_own_key_at_openrouter_is_held_to_the_budget(serve, ask):
    body = using(cost=0, is_byok=True, cost_details={"upstream_inference_cost": 0.3})
    server = serve(lambda _: Response(200, body))
    with pytest.raises(QueryError, match=r"\$0.6000 of \$1 is spent"):
        ask(server, MANY, api="openrouter/openai/gpt-4o", max_usd=1, max_concurrency=32)
    assert len(server.calls) == 2


@pytest.mark.parametrize("details", [None, {"reasoning_tokens": 900}])
def test_thinking_that_is_only_in_the_total_is_paid_for(read, details):
    reply = read(using(total_tokens=1010, completion_tokens_details=details), api="openai/gpt-4o")
    assert (reply.input_tokens, reply.output_tokens, reply.reasoning_tokens) == (100, 910, 900)
    assert reply.cost_usd == pytest.approx((100 * 2.5 + 910 * 10) / 1e6)


def test_dashscopes_thinking_has_its_own_price_unless_the_entry_has_one(read):
    details = {"reasoning_tokens": 900}
    body = using(completion_tokens=910, total_tokens=1010, completion_tokens_details=details)
    assert read(body, api=QWEN).cost_usd == pytest.approx((40 + 12 + 3600) / 1e6)
    own = {"input": 1, "output": 2}
    assert read(body, api=QWEN, price=own).cost_usd == pytest.approx((100 + 1820) / 1e6)


def test_a_stored_cost_of_nothing_does_not_hide_a_known_price():
    reply = Reply(text="", finish_reason="stop", input_tokens=100, output_tokens=10, cost_usd=0)
    assert prices.cost_of(priced(api="openai/gpt-4o")[0], reply) == pytest.approx(0.00035)
    assert prices.cost_of(priced(api="openrouter/a/b:free")[0], reply) == 0


@pytest.mark.parametrize(
    ("api", "body"),
    [
        ("openai/gpt-4o", completion("The ring is", "network_error")),
        ("openai/gpt-4o", completion(None, None)),
        ("openai/responses/gpt-4o", model_response(output_message("The")) | {"status": "failed"}),
    ],
)
def test_a_failure_with_usage_says_what_was_charged(read, api, body):
    with pytest.raises(TransientError) as failure:
        read(body, api=api)
    assert prices.cost_of(priced(api=api)[0], failure.value.charged) == pytest.approx(0.00035)


def test_a_failure_without_usage_was_not_charged(read):
    with pytest.raises(TransientError) as failure:
        read(completion("The ring is", "network_error") | {"usage": None})
    assert failure.value.charged is None


def test_a_reply_without_its_probabilities_says_what_was_charged(read):
    with pytest.raises(UnusableReply, match="without `logprobs`") as failure:
        read(completion("7"), prompts_of("digit_probabilities").to_dict("records")[0])
    assert failure.value.charged.input_tokens == 100


@pytest.mark.parametrize("api", ["openai/mock", "mistral/mock", "hosted_vllm/mock"])
@pytest.mark.parametrize("thinking", ["below?", [{"type": "text", "text": "below?"}]])
def test_content_in_parts(read, api, thinking):
    parts = [{"type": "text", "text": text} for text in ("It is ", "above.")]
    reply = read(completion([{"type": "thinking", "thinking": thinking}, *parts]), api=api)
    assert (reply.text, reply.reasoning, reply.output_tokens) == ("It is above.", "below?", 10)
    reply = read(completion([{"type": "refusal", "refusal": "No."}]), api=api)
    assert (reply.text, reply.finish_reason) == ("No.", "refusal")


THOUGHT = {"id": "rs", "type": "reasoning", "summary": [{"type": "summary_text", "text": "Hm."}]}
ASIDE, ANSWER = output_message("Below?", phase="commentary"), output_message("above")
RESPONSES = [
    (model_response(THOUGHT, ASIDE, ANSWER), ("above", "Hm.\n\nBelow?", "stop")),
    (model_response(output_message(refusal="No.")), ("No.", None, "refusal")),
    (model_response(ANSWER, incomplete="max_output_tokens"), ("above", None, "max_output_tokens")),
    (model_response(THOUGHT, incomplete="max_output_tokens"), ("", "Hm.", "max_output_tokens")),
    (model_response(ASIDE, incomplete="max_output_tokens"), ("", "Below?", "max_output_tokens")),
    (model_response(incomplete="content_filter"), ("", None, "content_filter")),
]


@pytest.mark.parametrize(("body", "expected"), RESPONSES)
def test_the_responses_api(read, body, expected):
    reply = read(body, api="openai/responses/gpt-4o")
    assert (reply.text, reply.reasoning, reply.finish_reason) == expected
    assert is_cut_off(reply.finish_reason) == (expected[2] == "max_output_tokens")
    assert (reply.input_tokens, reply.output_tokens, reply.reasoning_tokens) == (100, 10, 4)
    assert (reply.cost_usd, reply.model_version) == (pytest.approx(0.00035), "served-2026-01")


def test_a_refusal_from_the_responses_api_is_refused(serve, ask):
    body = model_response(output_message(refusal="I will not say that it is above."))
    server = serve(lambda _: Response(200, body))
    coded = code_replies(ask(server, api="openai/responses/mock"), load_lexicon())
    assert (coded["status"].item(), server.calls[0].path) == ("refused", "/v1/responses")


@pytest.mark.parametrize(
    ("api", "params", "output_usd"),
    [
        ("openai/gpt-4o", {}, 100 * 10),
        ("openai/gpt-4o", {"extra_body": {"max_tokens": 300}}, 300 * 10),
        ("openai/gpt-4o", {"service_tier": "priority"}, 100 * 17),
        ("openai/responses/gpt-4o", {"max_tokens": 1}, 16 * 10),
        (QWEN, {"enable_thinking": False}, 100 * 1.2),
        (QWEN, {"extra_body": {"thinking_budget": 500}}, 600 * 4),
        (QWEN, {}, (100 + 81_920) * 4),
        ("dashscope/qwen3-next-80b-a3b-instruct", {}, 100 * 1.2),
    ],
)
def test_the_most_that_a_reply_can_cost(monkeypatch, api, params, output_usd):
    monkeypatch.setattr("spatialrep.querying.money.bounds.most_input_tokens", lambda _: 0)
    model, request = priced(api=api, params={"max_tokens": 100} | params)
    assert prices.most_cost(model, request) == pytest.approx(output_usd / 1e6)
    assert prices.most_cost(model, request, True) == pytest.approx(output_usd / 2e6)


@pytest.mark.parametrize(
    "settings",
    [
        {"params": {"max_tokens": 5}},
        {"price": {"input": 1, "output": 1}},
        {"api": "openrouter/openai/gpt-4o", "params": {"max_tokens": 5}},
        {"api": "dashscope/new", "price": {"input": 1, "output": 1}, "params": {"max_tokens": 5}},
    ],
)
def test_no_bound_is_made_up(settings):
    assert prices.most_cost(*priced(**settings)) is None


def test_the_input_is_bounded_in_any_script_and_with_an_image():
    dollar_a_token = {"price": {"input": 1e6, "output": 0}}
    assert prices.most_cost(*priced(TRIAL | {"prompt": "环" * 100}, **dollar_a_token)) > 300
    picture = prompts_of("picture").to_dict("records")[0]
    assert prices.most_cost(*priced(picture, api="openai/gpt-4o-mini", **dollar_a_token)) > 8_500


def test_the_worst_replies_never_pass_the_budget_with_32_in_flight(serve, ask):
    charged = []

    def worst(call):
        tokens = len(call.prompt.encode()) + 20
        charged.append((0.4 * tokens + 1.2 * 10 + 4 * 200) / 1e6)
        return Response(200, using(prompt_tokens=tokens, total_tokens=tokens + 210))

    params = {"max_tokens": 10, "extra_body": {"thinking_budget": 200}}
    with pytest.raises(QueryError, match="stopped at the budget") as stop:
        ask(serve(worst), MANY, api=QWEN, params=params, max_usd=0.05, max_concurrency=32)
    assert 0.048 < sum(charged) <= 0.05
    assert f"${sum(charged):.4f} of" in str(stop.value)


def budget_of(folder, **settings):
    model, request = priced(**settings)
    return Budget(model, folder, [request])


@pytest.mark.parametrize("api", ["openrouter/openai/gpt-4o", "openrouter/unlisted/model"])
def test_openrouter_is_asked_one_at_a_time_until_a_cost_is_seen(tmp_path, api):
    assert budget_of(tmp_path, api=api, params={"max_tokens": 5}).affordable() == 1


def test_a_job_leaves_room_for_another_jobs_dearer_requests(tmp_path):
    settings = {"price": {"input": 0, "output": 100}, "max_usd": 0.0505}
    cheap = budget_of(tmp_path, params={"max_tokens": 10}, **settings)
    dear = budget_of(tmp_path, params={"max_tokens": 100}, **settings)
    assert (cheap.affordable(), dear.affordable()) == (5, 5)
    del dear
    assert cheap.affordable() == 50
