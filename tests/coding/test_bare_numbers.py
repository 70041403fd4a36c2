"""Ratings in a language that has no coder."""

import pytest

from spatialrep.coding.coder import Trial, code_reply
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.core.errors import InputError


def code(reply, task="rating", finish_reason="stop"):
    trial = Trial(task, "Kiste", "Ring", 2, 6, "above", language="de")
    return code_reply(trial, reply, finish_reason, load_lexicon())


@pytest.mark.parametrize(
    ("reply", "rating"), [("6", 6), (" **7**\n", 7), ("5.", 5), ("4,5", 4.5), ("٣", 3)]
)
def test_a_bare_number_is_read(reply, rating):
    assert (code(reply).status, code(reply).rating, code(reply).doubt) == ("ok", rating, "")


@pytest.mark.parametrize("reply", ["nicht 7", "1 bis 7", "6/7", "9"])
def test_anything_else_is_doubted(reply):
    assert (code(reply).status, code(reply).rating) == ("no_answer", None)
    assert code(reply).doubt


def test_a_number_that_was_cut_off_is_no_rating():
    assert code("1", finish_reason="length").status == "truncated"


def test_descriptions_are_still_refused():
    with pytest.raises(InputError, match="choose from en, es, zh"):
        code("Der Ring ist oben.", "generation")
