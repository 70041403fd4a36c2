"""Replies in Chinese and Spanish, and ratings on other scales."""

import json
from pathlib import Path

import pytest

from spatialrep.coding.coder import Trial, code_probabilities, code_reply
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.core.rating_scale import SCALE, RatingScale

DATA = Path(__file__).parents[1] / "data"
LEXICON = load_lexicon()
OBJECTS = {"en": ("computer", "ring"), "zh": ("电脑", "戒指"), "es": ("computadora", "anillo")}
FIELDS = "task", "reference", "figure", "x", "y", "relation"


def rated(reply, language="en", scale=SCALE):
    objects = OBJECTS.get(language, OBJECTS["en"])
    trial = Trial("rating", *objects, 2, 6, "above", language=language, scale=scale)
    return code_reply(trial, reply, "stop", LEXICON)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(json.loads(line), id=f"{name}-{number}")
        for name in ("chinese", "spanish")
        for number, line in enumerate((DATA / f"{name}_replies.jsonl").open(encoding="utf-8"), 1)
    ],
)
def test_agrees_with_the_labels(case):
    scale = RatingScale(case.get("scale_lowest", 1), case.get("scale_highest", 7))
    trial = Trial(*(case[key] for key in FIELDS), language=case["language"], scale=scale)
    code = code_reply(trial, case["reply"], case["finish_reason"], LEXICON)
    assert list(code.classes) == case.get("classes", [])
    assert sorted(code.directions) == sorted(case.get("directions", []))
    assert code.rating == case.get("rating")
    assert case["reply"][code.evidence_start or 0 :].startswith(code.evidence or "")


@pytest.mark.parametrize(
    ("language", "scale", "reply", "rating"),
    [
        ("zh", (1, 7), "6分（满分7分）", 6),
        ("zh", (1, 9), "8分（满分9分）", 8),
        ("zh", (1, 7), "6分（满分10分）", None),
        ("es", (1, 7), "Le doy un 5,5 sobre 7.", 5.5),
        ("es", (0, 10), "Calificación: 9/10", 9),
        ("en", (1, 9), "On a scale from 1 to 9, I rate it 8.", 8),
        ("en", (1, 9), "6/7", None),
        ("en", (1, 5), "Rating: 6", None),
        ("en", (0, 10), "0", 0),
        ("en", (0, 100), "I would give it eighty-five.", 85),
    ],
)
def test_a_rating_is_read_on_its_trials_scale(language, scale, reply, rating):
    assert rated(reply, language, RatingScale(*scale)).rating == rating


def test_probabilities_are_averaged_over_their_own_scale():
    trial = Trial("rating", *OBJECTS["en"], 2, 6, "above", scale=RatingScale(1, 9))
    shares = dict.fromkeys("1234567", 0) | {"8": 0.45, "9": 0.45, "outside": 0.1}
    assert code_probabilities(trial, json.dumps(shares), None).rating == pytest.approx(8.5)


def test_an_english_reply_to_a_chinese_prompt_is_coded_and_doubted():
    code = rated("I would rate this statement a 5, as the ring is also to the left.", "zh")
    assert (code.rating, code.doubt) == (5, "may not be Chinese")
