"""Participants' files as other tools save them. Every participant here is simulated."""

import json

import pandas as pd
import pytest
from designs import STUDY
from participants import simulated_participants

from spatialrep.analysis.roster import summary_table
from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_replies
from spatialrep.config.people import Baseline
from spatialrep.core.errors import InputError
from spatialrep.sources.participants import read_participants

CLEAN = simulated_participants(2).query("x == 2").reset_index(drop=True)
THEIRS = {"reply": "Response", "participant": "Participant Private ID"}
RENAMED = CLEAN.rename(columns=THEIRS)


@pytest.fixture
def read(tmp_path):
    def read(files, **settings):
        (folder := tmp_path / str(len(list(tmp_path.iterdir())))).mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)
        return read_participants(
            Baseline(name="lab", trials=str(folder), **settings), STUDY.known_conditions
        )

    return read


def qualtrics():
    header, *rows = RENAMED.to_csv(index=False).splitlines()
    imports = ",".join(f'"{{""ImportId"":""QID{n}""}}"' for n in range(len(RENAMED.columns)))
    return "\n".join([header, ",".join(["A question?"] * len(RENAMED.columns)), imports, *rows])


def jspsych():
    screens = [{"trial_type": "survey", "Response": {"age": 30}}, {"task": "rating", "Response": 0}]
    practice = RENAMED.head(1).assign(phase="Practice").to_dict("records")
    return json.dumps(
        [
            *screens,
            *json.loads(json.dumps(practice)),
            *json.loads(RENAMED.to_json(orient="records")),
        ]
    )


@pytest.mark.parametrize(
    ("name", "text", "left_out"),
    [
        ("qualtrics.csv", qualtrics(), 2),
        ("gorilla.csv", RENAMED.to_csv(index=False) + "END OF FILE\n", 1),
        ("jspsych.json", jspsych(), 3),
        ("jatos.txt", jspsych() + "\n", 3),
    ],
    ids=lambda value: str(value)[:9],
)
def test_rows_that_are_no_trials_are_left_out_and_counted(read, caplog, name, text, left_out):
    theirs, clean = read({name: text}, columns=THEIRS), read({"a.csv": CLEAN.to_csv(index=False)})
    pd.testing.assert_frame_equal(theirs.replies, clean.replies)
    assert theirs.roster["id"].tolist() == ["secret-0", "secret-1"]
    assert f"this is no trial. All {left_out} such rows are left out" in caplog.text


def test_a_file_that_was_saved_twice_counts_once(read):
    files = {f"{name}.csv": rows.to_csv() for name, rows in CLEAN.groupby("participant")}
    assert len(read(files | {"secret-0 (1).csv": files["secret-0.csv"]}).replies) == len(CLEAN)


@pytest.mark.parametrize(
    ("rows", "settings", "cause"),
    [
        (
            pd.DataFrame({"participant": ["a"], **{f"Q{n}": 7 for n in range(9)}}),
            {},
            "a wide table.*Reshape",
        ),
        (RENAMED, {}, "`reply` is missing.*columns: {reply: response}"),
        (CLEAN.assign(x=None, y=None), {}, "in `x`, the cell is empty"),
        (
            RENAMED.assign(trial_type="html-button-response"),
            {"columns": THEIRS | {"reply": "response"}},
            "index of a button",
        ),
    ],
)
def test_a_file_that_would_be_misread_is_refused(read, rows, settings, cause):
    with pytest.raises(InputError, match=cause):
        read({"a.csv": rows.to_csv(index=False)}, **settings)


def test_agreement_is_with_the_rest(read):
    rows = simulated_participants(4)
    is_contrary = rows.eval("participant == 'secret-3' and task == 'rating'")
    rows["reply"] = rows["reply"].mask(is_contrary, rows["reply"].map({"1": "7", "7": "1"}))
    replies, roster = read({"a.csv": rows.to_csv()})
    table = summary_table(code_replies(replies, load_lexicon()), roster)
    assert table["agreement"].tolist() == [1, 1, 1, -1]
    # The first names the horizontal in the 36 cells off the axes, where no one else does.
    assert table["naming_agreement"].tolist() == [0.25, 0.75, 0.75, 0.75]


@pytest.mark.parametrize("time", ["90000", "90,000", "90.000", "90 000"])
def test_a_spreadsheets_separators_and_totals_change_no_ones_pay(read, time):
    ours = CLEAN.head(1).assign(run="r", screen=1, screens=1, kind="trial", time_elapsed=time)
    total = pd.DataFrame({"participant": ["Total"], "time_elapsed": [time]})
    roster = read({"a.csv": pd.concat([ours, total]).to_csv(index=False)}).roster
    assert roster["minutes"].tolist() == [1.5]


def test_a_surveys_only_answer_is_read_and_flagged_practice_is_not(read):
    answers = [{"Q0": each} for each in CLEAN["reply"]]
    practice = CLEAN.head(1).assign(practice=True), CLEAN.head(1).assign(test_part="practice")
    as_text = pd.concat([*practice, CLEAN.assign(reply=[*map(json.dumps, answers)])])
    clean = read({"a.csv": CLEAN.to_csv()}).replies
    for files in (
        {"a.csv": as_text.to_csv()},
        {"a.json": CLEAN.assign(reply=answers).to_json(orient="records")},
    ):
        pd.testing.assert_frame_equal(read(files).replies, clean)


def test_files_that_saw_two_layouts_are_not_pooled(read):
    files = {
        f"{top}.csv": CLEAN.assign(condition="fallen", layout=json.dumps({"top": top})).to_csv()
        for top in ("left", "right")
    }
    with pytest.raises(InputError, match=r"right\.csv.*another grid or layout"):
        read(files)


def test_a_folder_within_is_not_passed_over(tmp_path):
    (tmp_path / "day2").mkdir()
    for name in "a.csv", "day2/b.csv":
        CLEAN.to_csv(tmp_path / name)
    with pytest.raises(ValueError, match="holds the folder day2"):
        Baseline(name="lab", trials=str(tmp_path))
    assert len(Baseline(name="lab", trials=f"{tmp_path}/**").trial_files) == 2
