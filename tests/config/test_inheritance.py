import pytest
from designs import prompts_of

from spatialrep.config.study import load_study
from spatialrep.core.errors import InputError


def conditions(**custom):
    return load_study(
        {"models": [{"name": "m", "api": "m"}], "custom_conditions": custom}
    ).known_conditions


def test_each_base_gives_only_what_it_sets_and_the_later_wins():
    known = conditions(
        both={"based_on": ["named_axes", "small", "large"], "system_prompt": "Mine."},
        small={"based_on": "grammatical", "grid_size": 3, "system_prompt": "Be brief."},
        large={"based_on": "paper", "grid_size": 9},
    )
    assert known["both"].scene == known["named_axes"].scene != known["paper"].scene
    assert known["both"].wording["right"] == "to the right of"
    assert (known["both"].grid_size, known["both"].system_prompt) == (9, "Mine.")


def test_explicit_joins_three_conditions_with_one_pair():
    explicit = conditions()["explicit"]
    assert "column {x}" in explicit.scene
    assert "step by step" in explicit.rating_template
    assert explicit.wording["left"] == "to the left of"
    assert explicit.count_trials(1) == 48 * 5


def test_a_users_own_condition_wins_over_a_newer_shipped_one():
    known = conditions(explicit={"grid_size": 5}, heir={"based_on": "explicit"})
    assert known["heir"] == known["explicit"]
    assert known["explicit"].scene == known["paper"].scene
    assert conditions(explicit={"based_on": "explicit"})["explicit"] == conditions()["explicit"]


@pytest.mark.parametrize(
    ("custom", "message"),
    [
        ({"a": {"based_on": "b"}, "b": {"based_on": ["a"]}}, "based on itself"),
        ({"a": {"based_on": "a"}}, "unknown condition `a`"),
        ({"a": {"based_on": ["paper", "gramatical"]}}, "Did you mean `grammatical`"),
    ],
)
def test_a_wrong_base_is_named(custom, message):
    with pytest.raises(InputError, match=message):
        conditions(**custom)


def prompts(bases, **keys):
    return prompts_of("paper", based_on=bases, **keys)


@pytest.mark.parametrize("base", ["grammatical", "explicit", "paraphrased", "chinese", "spanish"])
def test_fewer_relations_keep_their_inherited_wording(base):
    kept = prompts(base).query("task == 'generation' or relation in ['above', 'left']")
    assert prompts(base, relations=["above", "left"])["prompt"].tolist() == kept["prompt"].tolist()


def test_the_wording_of_inherited_paraphrases_is_narrowed_too():
    base = {"paraphrases": [{}, {"wording": {"above": "over", "left": "left of"}}]}
    mine = conditions(base=base, mine={"based_on": "base", "relations": ["above"]})["mine"]
    assert [each.wording for each in mine.wordings] == [{}, {"above": "over"}]


@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ({"rating_pairs": []}, {"generation": 8 * 48}),
        ({"generation_pairs": []}, {"rating": 8 * 4 * 48}),
        ({"rating_pairs": [["a", "b"], ["c", "d"]]}, {"generation": 384, "rating": 2 * 1536}),
    ],
)
def test_later_pairs_win_over_inherited_paraphrases(keys, counts):
    assert prompts("paraphrased", **keys)["task"].value_counts().to_dict() == counts


@pytest.mark.parametrize(
    ("bases", "keys", "in_every_prompt"),
    [
        (["picture"], {}, "The picture shows a 7*7 grid."),
        (["text_grid"], {}, "each dot is an empty cell"),
        (["step_by_step"], {}, "Reason step by step"),
        ([], {"scene": "Look: {figure} {x},{y}; {reference}."}, "Look: "),
        ([], {"generation_pairs": [], "relations": ["left"], "wording": {"left": "port"}}, "port"),
    ],
)
def test_later_texts_win_over_inherited_paraphrases(bases, keys, in_every_prompt):
    trials = prompts(["paraphrased", *bases], **keys)
    assert trials["paraphrase"].nunique() == 8
    assert trials["prompt"].str.contains(in_every_prompt, regex=False).all()


def test_a_picture_in_paraphrases_comes_without_coordinates():
    trials = prompts(["paraphrased", "picture"], grid_size=3)
    assert set(trials.groupby(["paraphrase", "task"])["prompt"].nunique()) == {1, 4}


def test_a_later_key_reaches_heirs_and_a_shared_base_is_not_later():
    known = conditions(
        short={"based_on": "paraphrased", "rating_pairs": []},
        heir={"based_on": "short"},
        two={"based_on": "grammatical", "paraphrases": [{}, {"wording": {}}]},
        small={"based_on": "grammatical", "grid_size": 3},
        both={"based_on": ["two", "small"]},
    )
    assert known["heir"].tasks == ["generation"]
    assert known["both"].paraphrases == known["two"].paraphrases


@pytest.mark.parametrize(
    ("mine", "message"),
    [
        ({"based_on": "paraphrased", "picture": True}, "coordinates beside the picture"),
        ({"based_on": ["picture", "paraphrased"]}, "put `picture` after `paraphrased`"),
        ({"based_on": ["step_by_step", "paraphrased"]}, "put `step_by_step` after"),
        ({"based_on": ["paraphrased", "explicit"]}, "all be worded alike"),
        ({"based_on": ["paraphrased", "completion"]}, "all be worded alike"),
        ({"based_on": ["whole", "text_grid"]}, "the later `scene` would be unused"),
        ({"based_on": ["chinese", "more_relations"]}, "lacks `over`, which would be sent in Eng"),
        ({"relations": ["above"], "wording": {"left": "left of"}}, "unknown relation `left`"),
        ({"paraphrases": [{"wording": {"lfet": "left of"}}]}, "unknown relation `lfet`"),
        ({"based_on": "paraphrased", "relations": "above"}, "relations: give a list"),
    ],
)
def test_keys_that_cannot_be_combined_are_refused(mine, message):
    whole = {"paraphrases": [{}, {"generation_template": "{figure} {x},{y}, {reference}?"}]}
    with pytest.raises(InputError, match=message):
        conditions(mine=mine, whole=whole)
