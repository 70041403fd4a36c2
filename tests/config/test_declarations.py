"""A condition's language, scale and origin have to agree with its text."""

import pytest
from designs import API, STUDY, prompts_of

from spatialrep.config.misstatements import misstatements
from spatialrep.config.study import load_study
from spatialrep.core.errors import InputError
from spatialrep.core.trials import as_replies
from spatialrep.pipeline.preflight import check_models

PLACES = "The {figure} is at [{x},{y}], and the {reference} is at [{centre},{centre}]."
OWN_TEXTS = {
    "scene": PLACES,
    "generation_template": "{scene}?",
    "rating_template": "{scene} {relation}?",
}


def study(settings=None, **mine):
    return load_study(
        {
            "models": [API],
            "conditions": ["mine"],
            "custom_conditions": {"mine": mine},
            **(settings or {}),
        }
    )


@pytest.mark.parametrize(
    ("mine", "message"),
    [
        ({"language": "zh"}, "`language: zh`, but takes its `generation_template` from `paper`"),
        ({"based_on": ["chinese", "step_by_step"]}, "from `step_by_step`"),
        ({"based_on": ["chinese", "grammatical"]}, "its `wording` from `grammatical`"),
        ({"based_on": "spanish", "language": "en"}, "from `spanish`"),
        ({"rating_scale": [1, 9]}, "its `rating_template` from `paper`"),
        ({"based_on": "paraphrased", "rating_scale": [1, 9], **OWN_TEXTS}, "its `paraphrases`"),
        ({"origin": "top_left", "based_on": "named_axes"}, "its `scene` from `named_axes`"),
        ({"rating_scale": [7, 1], **OWN_TEXTS}, "the lowest rating and then the highest"),
        ({"rating_scale": [1, 10], "readout": "probabilities", **OWN_TEXTS}, "one digit"),
        ({"paraphrases": [{}, {}]}, r"paraphrases\[1\]: its prompts repeat"),
        ({"paraphrases": [{}, {"scene": "{figur}"}]}, r"paraphrases\[1\]: scene: .*`figure`"),
        ({"paraphrases": [{"grid_size": 3}]}, "unknown key `grid_size`"),
    ],
)
def test_a_condition_that_contradicts_itself_is_refused(mine, message):
    with pytest.raises(InputError, match=message):
        study(**mine)


@pytest.mark.parametrize(
    "mine",
    [
        {"language": "zh", "rating_scale": [1, 9], "origin": "top_left", **OWN_TEXTS},
        {"language": "en", "rating_scale": [1, 7], "origin": "bottom_left"},
        {"based_on": "chinese", "grid_size": 5},
        {"based_on": "text_grid", "origin": "top_left"},
        {"rating_scale": [1, 9], "rating_pairs": []},
    ],
)
def test_a_consistent_one_is_accepted_without_a_warning(mine):
    assert not misstatements(study(**mine).condition("mine"))


def test_no_shipped_condition_gets_a_warning():
    assert not any(map(misstatements, STUDY.known_conditions.values()))


@pytest.mark.parametrize(
    ("mine", "warning"),
    [
        ({"scene": "The top left corner is [1,1]. " + PLACES}, "Set `origin: top_left`"),
        ({"scene": "Rows count from the top. " + PLACES}, "Set `origin: top_left`"),
        (
            {"scene": "(1, 1) is the bottom left. " + PLACES, "origin": "top_left"},
            "`origin: bottom_left`",
        ),
        ({"scene": "The {reference} is at [2,3], and the {figure} at [{x},{y}]."}, "at 2,3"),
        (
            {
                "scene": "The {figure} is at {x},{y}; the {reference} in column 4, row 4.",
                "grid_size": 9,
            },
            "5,5",
        ),
        (
            {"rating_template": "{scene} On a scale of 1 to 5: {relation}?"},
            "`rating_scale: [1, 5]`",
        ),
    ],
)
def test_text_that_would_be_scored_wrongly_is_warned_of_before_any_request(mine, warning):
    assert warning in check_models(study(**mine))[0]


def test_a_language_without_a_coder_is_refused_unless_it_needs_none():
    with pytest.raises(InputError, match="`mine` is in `fr`"):
        check_models(study(language="fr", **OWN_TEXTS))
    (only_of_the_price,) = check_models(study(language="fr", readout="probabilities", **OWN_TEXTS))
    assert "price" in only_of_the_price


@pytest.mark.parametrize(
    ("contrast", "message"),
    [
        ({"name": "picture", "plus": ["mine"], "minus": ["paper"]}, "names a condition"),
        ({"name": "c", "plus": ["mine"], "minus": ["mine"]}, "in both"),
        ({"name": "c", "plus": ["mine"], "minus": ["papr"]}, "Did you mean `paper`"),
        ({"name": "c", "plus": ["mine"], "minus": ["paper"]}, "no model has all"),
    ],
)
def test_a_contrast_that_cannot_be_made_is_refused(contrast, message):
    with pytest.raises(InputError, match=message):
        study({"contrasts": [contrast]})


def test_the_shipped_paraphrases_are_eight_and_stay_out_of_review_ids():
    trials = prompts_of("paraphrased").assign(reply="7")
    assert (
        trials.groupby("paraphrase")["figure"].agg(["nunique", "size"]).to_numpy().tolist()
        == [[1, 240]] * 8
    )
    assert as_replies(trials)["id"].equals(as_replies(trials.assign(paraphrase=0))["id"])
