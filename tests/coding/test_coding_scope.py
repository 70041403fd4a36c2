"""The reach of negations and headings, and the doubts that cover what the rules cannot settle."""

import pytest

from spatialrep.coding.coder import Code, Trial, code_reply
from spatialrep.coding.lexicon import load_lexicon

LEXICON = load_lexicon()
WORKING = "Let me work it out.\nThe ring is above the computer.\n"


def code(reply: str, relation: str | None = None) -> Code:
    trial = Trial("rating" if relation else "generation", "computer", "ring", 2, 6, relation)
    return code_reply(trial, reply, "stop", LEXICON)


@pytest.mark.parametrize(
    ("reply", "directions"),
    [
        ("The ring is not very high above the computer.", "above"),
        ("The ring isn't too high up, relative to the computer.", "above"),
        ("The ring is not even two rows above the computer.", "above"),
        ("The ring is not quite 3 columns to the left of the computer.", "left"),
        ("The ring is no more than a few cells below the computer.", "below"),
        ("The ring is not even above the computer.", ""),
        ("The ring is not even one row above the computer.", ""),
        ("The ring is not two rows above the computer but two rows below it.", "below"),
        ("The ring is not just above the computer, it is also to the left.", "above left"),
        ("The ring isn't only above the computer; it's to the left too.", "above left"),
        ("The ring is not merely above the computer. It is to the left as well.", "above left"),
        (WORKING + "Task: check the columns.\nAnswer: above and to the left", "above left"),
        (WORKING + "Input: ring [2,6], computer [4,4]\nAnswer: above and left", "above left"),
        ("The ring is above the computer.\nTask: check it.\nFinal answer: left", "left"),
        ("Answer: above\nTask: do it again.\nAnswer: below", "above"),
        ("above\n\nInput: The ring is at [4,1].\nOutput: below", "above"),
        ("The ring is above the computer.\nProblem 2: the reverse.\nAnswer: below", "above"),
        ("The ring is above the computer.\nSo no suitable term can be chosen from this.", ""),
    ],
)
def test_directions(reply: str, directions: str) -> None:
    assert code(reply).directions == tuple(directions.split())


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        ("Let me see.\n\n6\n\nThe ring is below the computer.\nRating: 1", 6),
        ("Let me see.\n\n6\n\nAnd the other way round?\nRating: 1", 6),
        ("That is true. 6. The ring is at [4,1].\nRating: 1", 6),
        ("Let me see.\n\n6\n\nWait, the ring is below the computer.\nRating: 1", 1),
        ("At a glance it is a 4.\nTask: check the rows.\nRating: 6", 6),
        ("It's a firm 2 in my view, with the ring 2 rows down.", 2),
        ("I guess 3 sums it up, with the ring 2 columns over.", 3),
        ("Nothing less than a 6 would do here, with the ring 2 rows up.", 6),
        ("I would rate that one as poor.", None),
        ("I would rate this one as a 5.", 5),
        ("I would rate it one, as the ring is below.", 1),
    ],
)
def test_rating(reply: str, rating: float | None) -> None:
    assert code(reply, "above").rating == rating


@pytest.mark.parametrize(
    ("reply", "relation"),
    [
        ("The ring is above the computer.\nIn conclusion, I must pass on this.", None),
        ("The ring is not what you would call miles above the computer.", None),
        (WORKING + "Task: the same for a cat.\nAnswer: below", None),
        ("above\n\nInput: The ring is at [4,1].\nOutput: below", None),
        ("I would give it a 5.\n\n2", "above"),
        ("It is hard to rate this one.", "above"),
        ("Weighing it all up, I come down on 5.", "above"),
        ("Let me see.\n\n6\n\nNext.\nRating: 1", "above"),
    ],
)
def test_what_may_be_wrong_is_doubted(reply: str, relation: str | None) -> None:
    assert code(reply, relation).doubt


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        (r"\[ \text{Rating} = 3{.}5 \]", 3.5),
        ("Rating: $2{,}5$", 2.5),
        ("The ring is higher.\n\n**7 Most appropriate**", 7),
        ("They are level.\nResponse: 2 Mostly inappropriate.", 2),
    ],
)
def test_a_rating_in_tex_or_with_its_caption(reply, rating):
    assert code(reply, "above").rating == rating


def test_question_marks_are_a_verdict_and_a_negated_degree_reaches_past_a_possessive():
    assert code("Working: down by 3.\n\nRelation: ???").directions == ()
    both = code("The ring is not much higher than the computer and not far to its left.")
    assert both.directions == ("above", "left")


@pytest.mark.parametrize(
    "reply",
    [
        'The spatial relation of the ring to the computer is "above" or "above the computer".',
        "The relation of the ring to the computer is above.",
        "The position of the ring relative to the computer is above the computer.",
        'The ring\'s relation to the computer is "above the computer".',
        'The relationship between the ring and the computer is "above the computer".',
        "The relation of the computer to the ring is below.",
    ],
)
def test_the_relation_of_one_object_to_another_is_about_the_first(reply: str) -> None:
    assert code(reply).directions == ("above",)


@pytest.mark.parametrize(
    ("verdict", "rating"),
    [
        ("(7) most applicable.", 7),
        ("7 most applicable.", 7),
        ("most applicable (7).", 7),
        ("(5) fairly appropriate, as it is higher too.", 5),
        ("(2) short and (3) clear.", None),
        ("(2) appropriate, and (3) clear.", None),
    ],
)
def test_a_rating_with_its_label(verdict: str, rating: float | None) -> None:
    reply = f'The description "The ring is to the left of the computer" is {verdict}'
    assert code(reply, "to the left of").rating == rating


@pytest.mark.parametrize(
    ("between", "rating"),
    [
        ("Next, take these:\nPoint A: (3, 5)\nPoint B: (5, 2)\nA is high, while B is low.", 7),
        ("Ring: (2, 6)\nComputer: (4, 4)\nIt is higher, but also off to one side.", 4),
        ("First: (2, 6)\nSecond: (4, 4)\nHowever, they are in different columns.", 4),
        ("The cell (2, 6) is higher than (4, 4), but off to one side.", 4),
    ],
)
def test_a_second_rating_counts_unless_it_is_of_other_things(between, rating):
    coded = code(f"Rating: 7\n\n{between}\n\nRating: 4", "above")
    assert (coded.rating, coded.doubt) == (rating, "conflicting ratings")
