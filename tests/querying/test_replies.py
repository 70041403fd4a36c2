"""What counts as a reply, what is asked again, and what it all costs."""

import json
import math
import random
import threading

import pytest
from chat_server import Response, completion, error, with_logprobs
from designs import prompts_of
from responders import truthful
from study_folder import SIXTEEN_TRIALS, api_model

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.config.models import ApiModel
from spatialrep.config.study import load_study
from spatialrep.core.errors import QueryError
from spatialrep.querying.cache.records import Reply
from spatialrep.querying.cache.shards import Cache
from spatialrep.querying.money import prices
from spatialrep.querying.money.forecast import describe, estimate_study
from spatialrep.querying.providers.provider import import_litellm
from spatialrep.querying.requests import build_requests

SIXTEEN = prompts_of("paper", **SIXTEEN_TRIALS)
ONE = SIXTEEN.head(1)
LEXICON = load_lexicon()
TRUE_OF_ONE = "The ring is above the computer."


@pytest.fixture
def ask(ask):
    return lambda *arguments, **settings: code_replies(ask(*arguments, **settings), LEXICON)


def stored(folder):
    lines = [
        line for path in folder.glob("cache/*/*.jsonl") for line in path.read_text().splitlines()
    ]
    return [json.loads(line) for line in lines]


def at_first(fault):
    return lambda call: truthful(call) if call.number else fault


@pytest.mark.parametrize("logprobs", [None, {"content": [{"token": "The", "logprob": 0}]}, "top"])
def test_text_is_coded_as_text_whatever_logprobs_come_with_it(serve, ask, logprobs):
    if logprobs == "top":
        logprobs = with_logprobs({"The": 0.9, " left": 0.1})(None).body["choices"][0]["logprobs"]
    server = serve(lambda _: Response(200, completion(TRUE_OF_ONE, logprobs=logprobs)))
    coded = ask(server, params={"logprobs": True, "top_logprobs": 5})
    assert coded["directions"].item() == "above"
    assert coded["probabilities"].isna().all()


def test_text_that_was_cached_with_probabilities_is_coded_as_text(serve, ask, tmp_path):
    server, params = serve(), {"logprobs": True, "top_logprobs": 5}
    (request,) = build_requests(
        ApiModel(**api_model(server, params=params)), 0, ONE.to_dict("records")
    )
    with Cache(tmp_path / "cache").shard(request).writing() as store:
        store(request, Reply(text=TRUE_OF_ONE, finish_reason="stop", probabilities={" left": 0.1}))
    assert ask(server, params=params)["directions"].item() == "above"
    assert not server.calls


def ollama(**fields):
    return {"model": "m", "message": {"role": "assistant", "content": "below"}, **fields}


GEMINI_GAVE_UP = {
    "candidates": [{"content": {"parts": [{"text": "below"}]}, "finishReason": "OTHER"}],
    "usageMetadata": {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
}
NO_REPLIES = {
    **{
        reason: ("openai/mock", Response(200, completion("The ring is below", reason)))
        for reason in ("network_error", "insufficient_system_resource", "abort", "error", "OTHER")
    },
    "null and empty": ("openrouter/mock", Response(200, completion(None, None))),
    "not done": ("ollama_chat/mock", Response(200, ollama(done=False))),
    "load": ("ollama_chat/mock", Response(200, ollama(done=True, done_reason="load"))),
    "text code": ("openai/mock", error(200, "Upstream broke", "server_error")),
    "text code elsewhere": ("openrouter/mock", error(200, "Upstream broke", "server_error")),
    "number code": ("openai/mock", error(200, "Upstream broke", 502)),
    "torn": ("openai/mock", Response(200, b'{"choices": [{"message": {"content": "bel')),
    "torn elsewhere": ("anthropic/claude-haiku-4-5", Response(200, b'{"content": [{"te')),
    "a page": ("hosted_vllm/mock", Response(200, "<html>Starting up</html>")),
}


@pytest.mark.parametrize("name", NO_REPLIES)
def test_a_failure_that_comes_as_a_success_is_asked_again(serve, ask, tmp_path, name):
    api, fault = NO_REPLIES[name]
    server = serve(at_first(fault))
    assert ask(server, api=api)["reply"].item() == TRUE_OF_ONE
    assert (len(server.calls), len(stored(tmp_path))) == (2, 1)


def test_geminis_failure_is_no_refusal(serve, ask):
    with pytest.raises(QueryError, match="finish reason OTHER"):
        ask(serve(lambda _: Response(200, GEMINI_GAVE_UP)), api="gemini/mock", max_attempts=2)


def test_a_server_error_that_mentions_an_image_is_asked_again(serve, ask):
    server = serve(lambda call: "above" if call.number else error(500, "Image worker crashed"))
    assert ask(server, prompts_of("picture").head(1))["reply"].item() == "above"


def test_a_cached_failure_is_asked_again_and_a_cached_null_reason_is_not(serve, ask, tmp_path):
    server = serve()
    failed, ordinary = build_requests(
        ApiModel(**api_model(server)), 0, SIXTEEN.head(2).to_dict("records")
    )
    with Cache(tmp_path / "cache").shard(failed).writing() as store:
        store(failed, Reply(text="The ring is below", finish_reason="network_error"))
        store(ordinary, Reply(text="over", finish_reason=None))
    for _ in range(2):
        assert ask(server, SIXTEEN.head(2))["reply"].tolist() == [TRUE_OF_ONE, "over"]
    assert len(server.calls) == 1


FILTERS = {
    "azure/mine": error(400, "The response was filtered", "content_filter"),
    "openai/mock": error(400, "Your prompt may violate our policy", "invalid_prompt"),
    "dashscope/qwen-turbo": error(400, "Inappropriate input", "data_inspection_failed"),
    "zai/glm-4": error(400, "系统检测到不安全内容", "1301"),
    "anthropic/claude-haiku-4-5": error(400, "Output blocked by content filtering policy"),
    "openrouter/mock": error(403, "This model requires moderation. Your input was flagged", 403),
}


@pytest.mark.parametrize("api", FILTERS)
def test_a_trial_that_a_filter_rejects_is_refused_once(serve, ask, caplog, api):
    server = serve(lambda c: FILTERS[api] if c.prompt == ONE["prompt"].item() else truthful(c))
    for _ in range(2):
        assert ask(server, SIXTEEN, api=api)["status"].tolist() == ["refused"] + ["ok"] * 15
    assert len(server.calls) == 16
    assert caplog.text.count("stopped 1 of 16 trials") == 2


def test_a_filter_that_rejects_nearly_all_stops_the_model_until_it_is_changed(serve, ask):
    server = serve(lambda call: FILTERS["azure/mine"] if call.number else truthful(call))
    with pytest.raises(QueryError, match="content filter rejected 15 of 16 trials"):
        ask(server, SIXTEEN)
    server.respond = truthful
    assert set(ask(server, SIXTEEN)["status"]) == {"ok"}
    assert len(server.calls) == 16 + 15


def test_a_refusal_keeps_its_words(serve, ask):
    words = "I must not tell you that the ring is above the computer."
    coded = ask(serve(lambda _: Response(200, completion(None, refusal=words))))
    assert coded[["reply", "status"]].values.tolist() == [[words, "refused"]]


def test_a_trial_that_always_times_out_is_named_after_the_others_are_asked(serve, ask, tmp_path):
    server = serve(lambda c: error(408, "Timed out") if "ring is at [1,3]" in c.prompt else "7")
    with pytest.raises(QueryError, match=r"(?s)2 got none.*rating of `above`, ring at \[1,3\]"):
        ask(server, SIXTEEN, max_attempts=2, max_concurrency=1)
    assert len(stored(tmp_path)) == 14


def test_a_reply_that_never_comes_is_a_timeout(serve, ask):
    over = threading.Event()
    with pytest.raises(QueryError, match=r"generation, ring at \[1,3\].*Timeout"):
        ask(serve(lambda _: over.wait() and ""), max_attempts=1, timeout=0.05)
    over.set()


def test_an_outage_stops_the_job_early(serve, ask):
    server = serve(lambda _: error(500, "Down"))
    with pytest.raises(QueryError, match="11 trials in a row failed 2 times"):
        ask(server, SIXTEEN, max_attempts=2, max_concurrency=1)
    assert len(server.calls) == 22


@pytest.mark.parametrize("params", [{"seed": 5}, {"extra_body": {"seed": 5}}])
def test_each_trial_has_a_seed_of_its_own(serve, ask, tmp_path, caplog, params):
    server = serve(lambda c: "above" if random.Random(c.body["seed"]).random() < 0.6 else "left")
    coded = ask(server, prompts_of("paper").head(240), 1, params=params)
    # Four standard deviations either side of 144.
    assert 114 <= (coded["reply"] == "above").sum() <= 174
    seeds = {record["reply"]["seed"] for record in stored(tmp_path)}
    assert seeds == {call.body["seed"] for call in server.calls}
    assert len(seeds) == 240
    assert stored(tmp_path)[0]["request"]["sampling"] == {**params, "temperature": 1}
    assert "seed" not in caplog.text


@pytest.mark.parametrize(
    ("api", "temperature", "params", "message"),
    [
        ("moonshot/kimi-k2.5", 0, {}, "no temperature in place of 0"),
        ("moonshot/kimi-k2-0905-preview", 1.5, {}, "temperature 1 in place of 1.5"),
        ("gemini/mock", 1, {"min_p": 0.25}, "leave out or change `min_p`"),
    ],
)
def test_a_request_that_litellm_would_change_is_not_sent(
    serve, ask, api, temperature, params, message
):
    server = serve()
    with pytest.raises(QueryError, match=message):
        ask(server, temperature=temperature, api=api, params=params)
    assert not server.calls


def test_a_model_that_ignores_its_temperature_is_stopped(serve, ask):
    server = serve(lambda _: Response(200, completion("above", reasoning_content="Hm.")))
    with pytest.raises(QueryError, match="ignores the temperature"):
        ask(server, api="deepseek/mock")
    assert ask(server, temperature=None, api="deepseek/mock")["reasoning"].item() == "Hm."


@pytest.mark.parametrize("api", ["openai/mock", "hosted_vllm/mock"])
def test_null_logprobs_and_marked_tokens_are_read(serve, ask, api):
    response = with_logprobs({"Ġ7": 0.75, "▁3": 0.25, "1": 1})(None)
    response.body["choices"][0]["logprobs"]["content"][0]["top_logprobs"][2]["logprob"] = None
    coded = ask(serve(lambda _: response), prompts_of("digit_probabilities").head(1), api=api)
    assert coded["rating"].item() == pytest.approx(6)


def test_options_that_hold_almost_nothing_are_no_answer(serve, ask, caplog):
    server = serve(with_logprobs({"<think>": 0.99999995, "1": 4e-8, "5": 1e-8}))
    coded = ask(server, prompts_of("digit_probabilities").head(1))
    assert coded["status"].item() == "no_answer"
    assert math.isnan(coded["rating"].item())
    assert "in 1 of 1 trials the options hold under 1%" in caplog.text


def test_a_corrected_price_corrects_the_costs_and_the_budget(serve, ask):
    server, limits = serve(), {"max_usd": 0.02, "params": {"max_tokens": 10}}
    # 100 tokens in and 10 out.
    wrong, right = {"input": 100, "output": 0}, {"input": 1, "output": 10}
    with pytest.raises(QueryError, match="stopped at the budget"):
        ask(server, SIXTEEN, price=wrong, **limits)
    assert ask(server, SIXTEEN, price=right, **limits)["cost_usd"].tolist() == [0.0002] * 16
    assert len(server.calls) == 16


def using(tokens, **more):
    usage = {"prompt_tokens": 0, "completion_tokens": tokens, "total_tokens": tokens, **more}
    return Response(200, {**completion("above"), "usage": usage})


def test_the_models_own_output_limit_is_reserved_and_the_final_total_reported(serve, ask):
    # gpt-4.1 writes up to 32,768 tokens at $8 a million, which is $0.262.
    server = serve(lambda call: using(32_768 if call.number else 1))
    with pytest.raises(QueryError, match=r"\$1.8350 of \$2 is spent.*`max_tokens`"):
        ask(server, prompts_of("paper"), api="openai/gpt-4.1", max_usd=2, max_concurrency=32)
    assert len(server.calls) == 1 + 7


def test_a_cost_that_comes_with_the_reply_is_held_to_the_budget(serve, ask):
    server = serve(lambda _: using(10, cost=0.25))
    with pytest.raises(QueryError, match=r"\$0.7500 of \$1 is spent"):
        ask(server, SIXTEEN, api="openrouter/unlisted/model", max_usd=1, max_concurrency=1)


@pytest.mark.parametrize(
    "api",
    [
        "vertex_ai/gemini-2.5-pro",
        "vertex_ai/gemini-2.5-flash",
        "bedrock/us.amazon.nova-pro-v1:0",
        "bedrock/converse/us.amazon.nova-pro-v1:0",
        "bedrock/us-east-2/minimax.minimax-m2.1",
        "dashscope/qwen-flash",
        "cohere_chat/command-a-03-2025",
        "anthropic/claude-haiku-4-5",
        "gpt-4o",
    ],
)
def test_a_price_is_litellms(api):
    listed = import_litellm().cost_per_token(api, prompt_tokens=100, completion_tokens=100)
    price = prices.price_of(ApiModel(name="m", api=api))
    assert min(listed) > 0
    assert (price.input / 1e4, price.output / 1e4) == pytest.approx(listed)


def test_another_sellers_price_is_not_taken():
    assert prices.price_of(ApiModel(name="m", api="hosted_vllm/gpt-4o")) is None


def test_the_estimate_warns_of_what_is_so_and_of_nothing_else(tmp_path):
    def estimate(**settings):
        model = {"name": "m", "api": "openai/m", **settings}
        study = {"models": [model], "temperatures": [0], "cache_dir": str(tmp_path)}
        return describe(estimate_study(load_study(study)))

    # 624 trials of 150 tokens at $100 a million.
    dear = {"price": {"input": 0, "output": 100}}
    assert "about $9.36 in all, of which $0.00 is spent, exceeds its `max_usd` of $5" in estimate(
        **dear
    )
    assert "WARNING" not in estimate(**dear, max_usd=10)
    assert "price" not in estimate(**dear, max_usd=10)
    assert "m has no listed price" in estimate()


def test_a_damaged_record_of_the_pace_is_made_anew(serve, ask, tmp_path):
    server = serve()
    ask(server, requests_per_minute=6000)
    next(tmp_path.glob("cache/*/limits/pace.sqlite")).write_text("not a database" * 100)
    assert len(ask(server, SIXTEEN.head(2), requests_per_minute=6000)) == 2


def test_a_damaged_file_of_another_temperature_stops_the_job_before_any_request(
    serve, ask, tmp_path
):
    server = serve()
    ask(server, temperature=1)
    next(tmp_path.glob("cache/*/t1.jsonl")).write_text(
        "version https://git-lfs.github.com/spec/v1\n"
    )
    with pytest.raises(QueryError, match=r"t1\.jsonl, line 1"):
        ask(server)
    assert len(server.calls) == 1
