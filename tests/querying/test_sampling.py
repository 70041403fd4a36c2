"""What was asked is what is sampled, and the example configurations run as they stand."""

from pathlib import Path

import pytest
from chat_server import error
from designs import prompts_of

from spatialrep.config.models import ApiModel
from spatialrep.config.study import read_study
from spatialrep.core.errors import QueryError
from spatialrep.pipeline.preflight import check_models
from spatialrep.querying.cache.lookup import requests_of
from spatialrep.querying.cache.records import Reply, Request
from spatialrep.querying.cache.shards import Cache
from spatialrep.querying.money.forecast import estimate_study
from spatialrep.querying.money.prices import listing_of, price_of
from spatialrep.querying.providers import outgoing
from spatialrep.querying.providers.keys import Keys
from spatialrep.querying.providers.provider import Provider
from spatialrep.querying.requests import build_requests

CONFIG = Path(__file__).parents[2] / "config"
PROMPTS = prompts_of("paper").head(1)
# Three months after the examples were last looked over.
STILL_SERVED_ON = "2027-03-29"
OWN_ROUTING = {"order": ["first"], "allow_fallbacks": False}


def request_for(api, address, **params):
    model = ApiModel(name="m", api=api, api_base=address, params=params)
    return model, build_requests(model, 0.5, PROMPTS.to_dict("records"))[0]


def rehearsed(api, address, **params):
    model, request = request_for(api, address, **params)
    return Provider(model, Keys(model)).rehearse(request)[1]


@pytest.mark.parametrize("api", ["openrouter/maker/m", "openai/maker/m"])
@pytest.mark.parametrize(
    ("params", "own"),
    [
        ({}, {}),
        ({"provider": OWN_ROUTING}, OWN_ROUTING),
        ({"extra_body": {"provider": OWN_ROUTING, "min_p": 0.1}}, OWN_ROUTING),
        ({"provider": {"require_parameters": False}}, {}),
    ],
)
def test_openrouter_is_told_to_drop_nothing(serve, ask, monkeypatch, api, params, own):
    if api.startswith("openai/"):
        monkeypatch.setattr(outgoing, "OPENROUTER_HOST", "127.0.0.1")
    server = serve()
    ask(server, temperature=0.5, api=api, params=params)
    (call,) = server.calls
    assert call.body["provider"] == own | {"require_parameters": True}
    assert call.body.get("min_p") == params.get("extra_body", {}).get("min_p")
    # The key is made of this, so stored replies are still found.
    assert request_for(api, server.url, **params)[1].sampling == params | {"temperature": 0.5}


@pytest.mark.parametrize(
    ("host", "is_told"),
    [("openrouter.ai", True), ("eu.openrouter.ai", True), ("not-openrouter.ai", False)],
)
def test_openrouter_is_known_by_its_address(host, is_told):
    _, request = request_for("openai/m", f"https://{host}/api/v1")
    assert ("extra_body" in outgoing.parameters_for(request)) == is_told


NO_ENDPOINT = "No endpoints found that can handle the requested parameters."
CAP = "You have reached your specified API usage limits. You will regain access on 2027-01-01."
TIER_CAP = "You have reached your API usage limits: your organization has crossed its threshold."
REGION = "Country, region, or territory not supported"


@pytest.mark.parametrize(
    ("api", "fault", "advice"),
    [
        ("openrouter/a/m", error(404, NO_ENDPOINT), r"every parameter.*temperatures: \[default\]"),
        ("openrouter/a/m", error(404, "No endpoints found for a/m."), "was not found"),
        ("openai/m", error(403, REGION, "unsupported_country_region_territory"), "not serve"),
        ("anthropic/claude-haiku-4-5", error(403, "Request not allowed", "forbidden"), "not serve"),
        ("gemini/m", error(400, "User location is not supported for the API use."), "not serve"),
        ("openrouter/a/m", error(403, "This model is not available in your region."), "not serve"),
        ("openai/m", error(403, "Forbidden"), "the key is missing or was refused"),
        ("anthropic/claude-haiku-4-5", error(400, CAP), "its spending limit"),
        ("anthropic/claude-haiku-4-5", error(429, TIER_CAP), "its spending limit"),
        ("openrouter/a/m", error(403, "Key limit exceeded (total limit)"), "its spending limit"),
    ],
)
def test_a_lasting_refusal_gets_its_advice_and_no_retry(serve, ask, api, fault, advice):
    server = serve(lambda _: fault)
    with pytest.raises(QueryError, match=advice):
        ask(server, api=api)
    assert len(server.calls) == 1


@pytest.mark.parametrize(
    ("params", "advice"),
    [
        ({"frequency_penalty": 0.3}, "rewards repetition"),
        ({"frequency_penalty": 0}, "rewards repetition"),
        ({"repetition_penalty": 1.2}, "Call it `repeat_penalty`"),
        ({"extra_body": {"top_k": 5}}, "directly under `params`"),
    ],
)
def test_what_ollama_misreads_is_neither_sent_nor_taken_from_the_cache(
    serve, ask, tmp_path, params, advice
):
    server = serve()
    _, plain = request_for("ollama_chat/m", server.url)
    stored = Request(**plain.model_dump() | {"sampling": params | {"temperature": 0.5}})
    with Cache(tmp_path / "cache").shard(stored).writing() as store:
        store(stored, Reply(text="The ring is above the computer.", finish_reason="stop"))
    for temperature in 0.5, 1:
        with pytest.raises(QueryError, match=advice):
            ask(server, temperature=temperature, api="ollama_chat/m", params=params)
    assert server.calls == []


def test_ollamas_own_penalty_is_sent(serve):
    body = rehearsed("ollama_chat/m", serve().origin, repeat_penalty=1.2)
    assert body["options"] == {"temperature": 0.5, "repeat_penalty": 1.2}


def test_a_parameter_is_matched_by_name_and_value(serve):
    address = serve().url
    assert rehearsed("cohere_chat/command-r", address, top_p=0.9)["p"] == 0.9
    assert "random_seed" in rehearsed("mistral/mistral-small", address, seed=1)
    # Gemini is not sent this one. Its value is also the temperature's.
    with pytest.raises(QueryError, match="leave out or change `min_p`"):
        rehearsed("gemini/gemini-2.5-flash", address, min_p=0.5)


@pytest.mark.parametrize(
    ("params", "sent", "is_right"),
    [
        ({"top_p": 0.9}, {"inferenceConfig": {"topP": 0.9}}, True),
        ({"top_p": 0.9}, {"top_p": 0.8}, False),
        ({"frequency_penalty": 0.3}, {"repeat_penalty": 0.3}, False),
        ({"extra_body": {"top_k": 5}}, {"max_tokens": 5}, False),
    ],
)
def test_the_check_of_a_body(params, sent, is_right):
    _, request = request_for("openai/m", None, **params)
    assert (outgoing.objection(request, (), {"temperature": 0.5, **sent}) is None) == is_right


@pytest.mark.parametrize("name", ["current_models.yaml", "paper_providers.yaml"])
def test_an_example_runs_as_it_stands(serve, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    study, server = read_study([CONFIG / name]), serve()
    check_models(study)
    estimates = {estimate.model: estimate for estimate in estimate_study(study)}
    models = [model for model in study.models if isinstance(model, ApiModel)]
    assert len(models) == len(estimates) == 5
    for model in models:
        assert (listing_of(model) or {}).get("deprecation_date", "9999") > STILL_SERVED_ON, model
        estimate = estimates[model.name]
        assert (estimate.cost_usd or 0) <= model.budget, estimate
        here = model.model_copy(update={"api_base": server.origin, "api_key_env": None})
        for request, *_ in requests_of(study, here):
            _, body = Provider(here, Keys(here)).rehearse(request)
            sent = body.get("options", body)
            assert sent.get("temperature") == request.sampling.get("temperature")
            assert request.token_limit in sent.values()
        if model.api.startswith(("openai/", "azure/")):
            price = price_of(model, is_batch=True)
            most = estimate.to_ask * (400 * price.input + request.token_limit * price.output) / 1e6
            assert most <= model.budget, model
    assert server.calls == []
