"""Paraphrases, named contrasts, scales and origins, from prompts to tables."""

import re

import pandas as pd
import pytest
import yaml
from designs import API
from responders import read, truthful

import spatialrep
from spatialrep.config.study import load_study
from spatialrep.stimuli.prompts import build_prompts

FIGURES = ["ring", "fish", "tree", "pen", "sofa", "cup"]
SIX = {
    "paraphrases": [
        {f"{task}_pairs": [["box", figure]] for task in ("generation", "rating")}
        for figure in FIGURES
    ]
}


@pytest.fixture
def analyse(tmp_path):
    def analyse(respond, conditions, **settings):
        config = {"models": [API], "conditions": conditions, **settings}
        (path := tmp_path / "study.yaml").write_text(yaml.safe_dump(config))
        known = load_study(config).known_conditions
        trials = build_prompts({name: known[name] for name in conditions}, 1)
        columns = ["condition", "paraphrase", "task", "reference", "figure", "x", "y", "relation"]
        replies = trials[columns].assign(reply=[respond(trial) for trial in trials.itertuples()])
        return spatialrep.analyse(spatialrep.code(replies, configfile=path), configfile=path)

    return analyse


def rejecting_right(figures):
    return lambda trial: (
        "1" if trial.relation == "right" and trial.figure in figures else truthful(trial)
    )


@pytest.mark.parametrize(("wordings", "verdict"), [(1, "inconclusive"), (6, "present")])
def test_an_effect_is_present_only_if_it_holds_across_paraphrases(analyse, wordings, verdict):
    results = analyse(rejecting_right(FIGURES[:wordings]), ["six"], custom_conditions={"six": SIX})
    effects = results.table("effects").set_index("effect")
    assert effects.loc["right_deficit", ["estimate", "verdict"]].tolist() == [wordings, verdict]
    assert effects.loc["congruence", "verdict"] == "present"
    each = results.table("paraphrases").query("effect == 'right_deficit'")
    assert each["estimate"].tolist() == [6] * wordings + [0] * (6 - wordings)
    assert set(results.table("maps")["n"]) == {6}
    if wordings == 1:  # The mean of 6, 0, 0, 0, 0 and 0 has a standard error of 1.
        assert effects.loc["right_deficit", "ci_high"] == pytest.approx(1 + 2.570582)


def test_a_contrast_has_to_hold_across_paraphrases_too(analyse):
    results = analyse(rejecting_right(["cup"]), ["paper", "six"], custom_conditions={"six": SIX})
    row = results.table("contrasts").set_index("effect").loc["right_deficit"]
    assert row[["estimate", "verdict"]].tolist() == [1, "inconclusive"]


def test_a_task_with_one_wording_is_asked_once_and_keeps_its_verdicts(analyse):
    ratings_only = {"paraphrases": [{"rating_pairs": [["box", figure]]} for figure in FIGURES]}
    results = analyse(truthful, ["mine"], custom_conditions={"mine": ratings_only})
    assert results.trials["task"].value_counts().to_dict() == {"rating": 6 * 192, "generation": 240}
    assert (
        results.table("effects").set_index("effect")["verdict"]["vertical_preference"] == "present"
    )


def test_a_known_interaction_is_recovered(analyse):
    def respond(trial):
        """Fails at "right" only where the wording is bare and the axes are not named."""
        along = {
            "above": trial.y - 4,
            "below": 4 - trial.y,
            "left": 4 - trial.x,
            "right": trial.x - 4,
        }
        fails = trial.relation == "right" and trial.condition == "paper"
        return "7" if along.get(trial.relation, 0) > 0 and not fails else "1"

    contrasts = [
        {"name": "interaction", "plus": ["both", "paper"], "minus": ["grammatical", "named_axes"]},
        {"name": "wording", "plus": ["both", "grammatical"], "minus": ["paper", "named_axes"]},
        {"name": "axes alone", "plus": ["both"], "minus": ["grammatical"]},
    ]
    results = analyse(
        respond,
        ["paper", "grammatical", "named_axes", "both"],
        custom_conditions={"both": {"based_on": ["grammatical", "named_axes"]}},
        contrasts=contrasts,
    )
    rows = (
        results.table("contrasts").query("effect == 'right_deficit'").set_index("condition").tail(3)
    )
    assert rows["estimate"].to_dict() == {"interaction": 3, "wording": -3, "axes alone": 0}
    assert rows["verdict"].tolist() == ["present", "present", "absent"]


def test_a_task_that_two_conditions_share_is_marked(analyse, tmp_path):
    trials = analyse(truthful, ["paper", "grammatical"]).trials.assign(source="api")
    table = spatialrep.analyse(trials, configfile=tmp_path / "study.yaml").table("contrasts")
    assert set(table["effect"][table["is_shared"]]) == {
        "validity",
        "correct",
        "vertical_preference",
        "naming",
        "rating_above",
        "rating_below",
    }


def test_rows_from_the_top_and_another_scale_give_the_same_maps(analyse):
    theirs = {
        "origin": "top_left",
        "rating_scale": [0, 10],
        "scene": "The top left corner is [1,1]. The {figure} is at [{x},{y}], while the "
        "{reference} is at [{centre},{centre}].",
        "rating_template": "{scene} Rate from 0 to 10. The Statement is: The {figure} is "
        "{relation} the {reference}.",
    }

    def respond(trial):
        if trial.condition == "paper":
            return truthful(trial)
        question = read(trial.prompt)
        question = question._replace(dy=-question.dy)
        if question.statement:
            return f"{10 * question.is_true}/10"
        return truthful(
            trial._replace(
                prompt=re.sub(
                    r",(\d)\], while", lambda y: f",{8 - int(y[1])}], while", trial.prompt
                )
            )
        )

    results = analyse(respond, ["paper", "theirs"], custom_conditions={"theirs": theirs})
    maps = results.table("maps").set_index("condition")
    pd.testing.assert_frame_equal(
        *(maps.loc[name].reset_index(drop=True) for name in ("paper", "theirs"))
    )
    assert set(results.trials.query("condition == 'theirs'")["rating"].dropna()) == {0, 10}
