"""The experiment's own rows: which run counts, and whether it saw today's stimuli."""

import pandas as pd
import pytest
from designs import API, STUDY
from participants import saved_run
from PIL import Image

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.config.study import load_study
from spatialrep.core.errors import InputError
from spatialrep.stimuli import images
from spatialrep.stimuli.prompts import build_prompts

PAPER = {"paper": STUDY.condition("paper")}
GRAMMATICAL = {"grammatical": STUDY.condition("grammatical")}
EARLY, LATE = "2026-03-02T09:00:00.000Z", "2026-03-02T10:00:00.000Z"


@pytest.mark.parametrize(
    ("first", "second", "counted"),
    [
        ({}, {}, ["r0"]),
        ({"start_time": LATE}, {"start_time": EARLY}, ["r1"]),
        ({}, {"start_time": EARLY}, ["r0"]),
        ({"trials": 11}, {}, ["r1"]),
        ({"trials": 5}, {"trials": 6}, ["r1"]),
        ({"trials": 0}, {"trials": 1}, ["r1"]),
        ({"trials": 5, "passes": False}, {}, ["r1"]),
        ({"passes": False}, {}, []),
    ],
)
def test_the_first_finished_run_counts_or_else_the_longest(read, first, second, counted):
    runs = [saved_run(PAPER, run=f"r{n}", **how) for n, how in enumerate([first, second])]
    replies, roster = read({"a.csv": runs[0], "b.csv": runs[1]})
    assert roster["run"].tolist() == ["r0", "r1"]
    assert roster["checks"].tolist() == [2, 2]
    assert roster.query("is_counted")["run"].tolist() == counted
    assert replies.query("is_counted")["run"].unique().tolist() == counted


def test_runs_of_other_conditions_count_as_one_participants(read):
    replies, _ = read({"a.csv": saved_run(PAPER), "b.csv": saved_run(GRAMMATICAL, run="r2")})
    assert replies["is_counted"].tolist() == [True] * 24
    assert set(replies["participant"]) == {0}


def test_three_finished_runs_may_be_three_people(read):
    files = {f"{n}.csv": saved_run(PAPER, run=f"r{n}") for n in range(3)}
    with pytest.raises(InputError, match="3 finished runs of `paper`") as error:
        read(files)
    assert "secret" not in str(error.value)


def test_downloads_that_were_joined_into_one_file_are_read(read):
    texts = ["\ufeff" + saved_run(PAPER, who, who).to_csv(index=False, quoting=1) for who in "ab"]
    assert read({"all.csv": "".join(texts)}).roster["trials"].tolist() == [12, 12]


def test_the_experiments_cells_are_never_turned_over(read):
    with pytest.raises(InputError, match="saves x and y from the bottom left"):
        read({"a.csv": saved_run(PAPER)}, origin="top_left")


def mine(**keys):
    study = load_study({"models": [API], "custom_conditions": {"mine": keys}})
    return {"mine": study.condition("mine")}


@pytest.mark.parametrize(
    ("change", "shows_without_a_digest"),
    [
        ({"wording": {"above": "over"}}, False),
        ({"system_prompt": "Take the object's point of view."}, False),
        ({"based_on": "picture"}, False),
        ({"rating_pairs": [["book", "pen"]]}, True),
        ({"based_on": "spanish", "rating_pairs": [["computer", "ring"]]}, True),
    ],
)
def test_a_condition_that_changed_under_its_name_stops(read, change, shows_without_a_digest):
    rows, changed = saved_run(mine()), mine(**change)
    assert len(read({"a.csv": rows}, mine()).replies) == 12
    with pytest.raises(InputError, match="row 4: this participant did not see what `mine` shows"):
        read({"a.csv": rows}, changed)
    older = {"a.csv": rows.drop(columns="stimulus_digest")}
    if shows_without_a_digest:
        with pytest.raises(InputError, match="did not see what `mine` shows"):
            read(older, changed)
    else:
        assert len(read(older, changed).replies) == 12


def test_a_condition_that_only_gained_trials_keeps_its_participants(read):
    wider = mine(rating_pairs=[["book", "pen"], ["computer", "ring"]])
    assert len(read({"a.csv": saved_run(mine())}, wider).replies) == 12


def test_a_replaced_picture_is_noticed(read, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    condition = mine(based_on="picture", picture=f"{folder}/{{x}}_{{y}}.png")
    for number, path in enumerate(condition["mine"].picture_files):
        Image.new("RGB", (4, 4), (number, 0, 0)).save(path)
    rows = saved_run(condition)
    Image.new("RGB", (4, 4), "blue").save(folder / "2_7.png")
    images.url_of.cache_clear()
    with pytest.raises(InputError, match=r"row 5: .*its text or picture has changed"):
        read({"a.csv": rows}, condition)


def test_exported_stimuli_are_checked_on_their_prompts(read):
    rows = build_prompts(mine(), 1).query("relation == 'above'").assign(participant="a", reply=7)
    assert len(read({"a.csv": rows}, mine()).replies) == 96
    with pytest.raises(InputError, match="its `prompt` has changed"):
        read({"a.csv": rows}, mine(wording={"above": "over"}))
    with pytest.raises(InputError, match="its `system_prompt` has changed"):
        read({"a.csv": rows}, mine(system_prompt="Take the object's point of view."))


def test_exported_stimuli_may_come_back_with_na_for_empty_cells(read):
    rows = build_prompts(mine(), 1).query("relation == 'above'").assign(participant="a", reply=7)
    as_r_saves = rows.assign(system_prompt="NA", scale_lowest="NA", scale_highest="NA")
    assert len(read({"a.csv": as_r_saves}, mine()).replies) == 96


def test_a_condition_that_is_no_longer_defined_is_taken_as_saved(read):
    rows = saved_run(mine())
    assert set(read({"a.csv": rows}).replies["condition"]) == {"mine"}


def test_a_spreadsheets_numbers_and_totals_change_no_run(read):
    rows = saved_run(PAPER).assign(screens="1.40E+01")
    total = pd.DataFrame({"x": [48], "y": [72], "reply": [90]})
    roster = read({"a.csv": pd.concat([rows, total])}).roster
    assert roster[["trials", "has_finished"]].to_numpy().tolist() == [[12, True]]


def test_trials_keep_their_time_and_their_order_among_the_runs_trials(read):
    rows = saved_run(PAPER, trials=3, rt=[1, 2, 850, 900, 1234.5])
    rows.loc[3, "reply"] = ""
    replies = read({"a.csv": rows}).replies
    assert replies[["order", "rt"]].to_numpy().tolist() == [[1, 850], [3, 1234.5]]


THREES = ["3。", "３", "数字3", "Three.", "the number three", "3 (three)", "tres", "三", "数字三。"]
NO_THREES = [
    "3.5",
    "33",
    "3 4",
    "four",
    "thirty-three",
    "three or four",
    "treinta y tres",
    "十三",
    "",
]


@pytest.mark.parametrize(
    ("reply", "passes"),
    [(reply, True) for reply in THREES] + [(reply, False) for reply in NO_THREES],
)
def test_a_check_is_passed_if_its_only_number_is_the_expected_one(read, reply, passes):
    rows = saved_run(PAPER)
    rows.loc[rows["kind"] == "check", "reply"] = reply
    assert read({"a.csv": rows}).roster["is_counted"].tolist() == [passes]


def test_a_typed_spreadsheet_error_is_a_reply_with_no_code(read):
    rows = saved_run(PAPER)
    rows.loc[2, "reply"] = "#NAME?"
    coded = code_replies(read({"a.csv": rows}).replies, load_lexicon())
    assert coded["reply"].tolist() == ["#NAME?"] + ["7"] * 11
    assert coded["rating"].isna().tolist() == [True] + [False] * 11
