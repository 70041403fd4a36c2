import pytest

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
