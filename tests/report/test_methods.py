"""The Methods say what a study did, and nothing else. Every reply here is simulated."""

import numpy as np
import pandas as pd
import pytest
from replies_by_cell import rated
from simulation import ALONG
from study_folder import StudyFolder

from spatialrep.config.study import load_study
from spatialrep.report.methods import APPENDIX
from spatialrep.report.methods.conditions import about_conditions, with_other_prompts
from spatialrep.sources.reply_files import replies_of_model

TURNED = {"based_on": "paraphrased", "layout": {"top": "right"}}
CONDITIONS = {"plain": TURNED, "told": {"based_on": "plain", "system_prompt": "Be *strict*."}}
HYPOTHESIS = {
    "name": "telling",
    "question": "Does <b>telling</b> matter?",
    "plus": ["told"],
    "minus": ["plain"],
    "outcomes": ["viewer_frame", "rating_above"],
}


def methods_of_a_study(folder, *models, **settings):
    study = StudyFolder(folder, files=["resources"])
    study.configure(*models, **settings)
    study.build()
    return (folder / "results/methods.md").read_text().partition(APPENDIX)


def noisy_ratings(random, **columns):
    ratings = np.where(ALONG > 0, 6, 2) + random.integers(-1, 2, ALONG.shape)
    return rated(ratings, **columns)


@pytest.fixture(scope="module")
def of_a_hypothesis(tmp_path_factory):
    """Ratings alone, around a turned reference, by a model and by people in one condition each."""
    folder, random = tmp_path_factory.mktemp("methods"), np.random.default_rng(0)
    pd.concat(
        noisy_ratings(random, condition=condition, paraphrase=number)
        for condition in CONDITIONS
        for number in range(5)
    ).to_csv(folder / "model.csv")
    pd.concat(
        noisy_ratings(random, condition=condition, participant=f"{condition}{number}")
        for condition in CONDITIONS
        for number in range(5)
    ).to_csv(folder / "lab.csv")
    return methods_of_a_study(
        folder,
        {"name": "model", "replies": "model.csv"},
        custom_conditions=CONDITIONS,
        baselines=[{"name": "lab", "trials": "lab.csv", "primary": True}],
        contrasts=[HYPOTHESIS],
    )


@pytest.mark.xdist_group("methods")
def test_no_task_people_or_test_that_was_not_used_is_named(of_a_hypothesis):
    body, _, appendix = of_a_hypothesis
    for unused in (
        "generation",
        "descri",
        "Hayward",
        "Logan",
        "across cells",
        "Models were compared",
    ):
        assert unused not in body
    assert "A rating prompt" in appendix and "A generation prompt" not in appendix
    assert "at least five wordings or participants" in body


@pytest.mark.xdist_group("methods")
def test_a_hypothesis_has_its_question_contrast_outcomes_and_families(of_a_hypothesis):
    section = of_a_hypothesis[0].partition("### telling")[2].partition("\n## ")[0]
    for words in [
        r"Does \<b\>telling\</b\> matter?",
        "The contrast was “told” minus “plain”. These conditions differed in the system prompt.",
        "\n- **Effect of the viewer's frame:** the rating of",
        "the mean rating of “above” over the cells where it is true for the viewer.\n",
        "in each model across wordings and in people across participants",
        "its 2 outcomes that could be tested were a family",
        "Each model was compared with people",
    ]:
        assert words in section


@pytest.mark.xdist_group("methods")
def test_people_did_one_condition_each(of_a_hypothesis):
    body = of_a_hypothesis[0]
    assert "(between participants): there were 5 under “plain” and 5 under “told”" in body
    assert "In the rating task it was 0.9" in body


def test_each_task_has_its_own_reliability(tmp_path):
    """They all rate alike, and guess in their descriptions."""
    random = np.random.default_rng(0)
    replies = []
    for participant in range(6):
        for condition in "paper", "grammatical":
            ratings = rated(np.where(ALONG > 0, 7, 1), condition=condition, participant=participant)
            cells = ratings[ratings["relation"] == "above"]
            guesses = random.choice(["above", "left"], len(cells))
            replies += [ratings, cells.assign(task="generation", relation=None, reply=guesses)]
    pd.concat(replies).to_csv(tmp_path / "lab.csv")
    noisy_ratings(random).to_csv(tmp_path / "model.csv")
    body, _, _ = methods_of_a_study(
        tmp_path,
        {"name": "model", "replies": "model.csv"},
        baselines=[{"name": "lab", "trials": "lab.csv"}],
    )
    assert "Each did all of the conditions “paper” and “grammatical”" in body
    assert "In the rating task it was 1.00 under “paper” and 1.00 under “grammatical”." in body
    of_guesses = body.partition("In the generation task it was ")[2].split()[0]
    assert abs(float(of_guesses.replace("−", "-"))) < 0.5
    assert "at least five participants in" in body and "five wordings" not in body
    assert "Any other estimate was tested across cells" in body


def test_a_condition_is_told_by_how_it_differs_from_the_nearest_before_it():
    both = {"generation", "rating"}
    names = ["paper", "grammatical", "no_distractor", "distractor"]
    tasks = dict.fromkeys(names, both) | {"digit_probabilities": {"rating"}, "unknown": both}
    study = load_study({"models": [{"name": "m", "api": "openai/m"}]})
    conditions = about_conditions(study, tasks)
    assert conditions.pop("unknown") is None
    assert {name: (c["nearest"], c["differences"]) for name, c in conditions.items()} == {
        "paper": (None, []),
        "grammatical": ("paper", ["the words for the relations"]),
        "no_distractor": ("grammatical", ["the objects"]),
        "distractor": ("no_distractor", ["the layout"]),
        "digit_probabilities": ("paper", ["the rating instruction", "the readout"]),
    }
    assert conditions["paper"]["trials"] == ["240 generation", "384 rating"]


@pytest.mark.parametrize(
    ("sent", "is_its_own"),
    [
        ({"system_prompt": "Be  *strict*.\r\n"}, True),
        ({"system_prompt": "Be lenient."}, False),
        ({"system_prompt": ""}, False),
        ({}, True),
    ],
)
def test_a_prompt_is_quoted_only_if_the_file_does_not_contradict_it(tmp_path, sent, is_its_own):
    replies = noisy_ratings(np.random.default_rng(0), condition="told", **sent)
    replies.drop(columns="temperature").to_csv(tmp_path / "model.csv")
    model = {"name": "model", "replies": "model.csv"}
    body, _, appendix = methods_of_a_study(tmp_path, model, custom_conditions=CONDITIONS)
    assert ("*strict" in body + appendix) == is_its_own
    assert ("In 192 trials of “told”, its file has other prompts" in body) != is_its_own
    assert "or one that its file does not state" in body
    stored = pd.read_parquet(tmp_path / "results/trials.parquet")["system_prompt"]
    assert set(stored.dropna()) == {text.replace("\r\n", "\n") for text in sent.values()}


def test_na_in_place_of_a_prompt_contradicts_nothing(tmp_path):
    replies = noisy_ratings(np.random.default_rng(0), prompt="NA", system_prompt="NA")
    replies.to_csv(tmp_path / "model.csv")
    study = load_study({"models": [{"name": "model", "replies": str(tmp_path / "model.csv")}]})
    trials = replies_of_model("model", tmp_path / "model.csv", study.known_conditions)
    assert with_other_prompts(study, trials).tolist() == [False] * 192
