import pandas as pd
import pytest

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.table import code_trials
from spatialrep.core.trials import as_replies

LEXICON = load_lexicon()
TRIAL = {"task": "generation", "reference": "computer", "figure": "ring", "x": 4, "y": 7}
THOUGHT, ANSWER = "The ring is below the computer?", "The ring is above the computer."


def replies(*texts, **columns):
    about = {**TRIAL, "repeat": 0, "grid_size": 7, "model": "m", "condition": "paper"}
    about |= {"paraphrase": 0, "scale_lowest": 1, "scale_highest": 7}
    return as_replies(pd.DataFrame({**about, "reply": texts, **columns}))


@pytest.mark.parametrize(
    "layout",
    [
        "<think>\n{}\n</think>\n\n{}",
        "{}\n</think>\n{}",
        "[THINK]{}[/THINK]{}",
        "<|channel>thought\n{}<channel|>{}",
        "<|channel|>analysis{}<|channel|>final<|message|>{}",
    ],
)
def test_thinking_is_kept_apart_and_the_id_is_that_of_the_cached_text(layout):
    cached = replies(layout.format(THOUGHT, ANSWER))
    trial = code_trials(cached, LEXICON).iloc[0]
    assert trial[["reply", "reasoning", "directions"]].tolist() == [ANSWER, THOUGHT, "above"]
    assert trial["reply"][trial["evidence_start"] :].startswith(trial["evidence"])
    assert trial["id"] == cached["id"][0] != replies(ANSWER)["id"][0]


def test_text_around_a_thought_and_a_providers_own_reasoning_are_kept():
    text = f"Well. <think>{THOUGHT}</think>{ANSWER}"
    trial = code_trials(replies(text, reasoning="Hm."), LEXICON).iloc[0]
    assert (trial["reply"], trial["reasoning"]) == (f"Well. {ANSWER}", f"Hm.\n\n{THOUGHT}")
    assert trial["reply"][trial["evidence_start"] :].startswith(trial["evidence"])


@pytest.mark.parametrize("ending", ["length", None])
def test_thinking_that_never_closes_is_truncated(ending):
    trial = code_trials(replies(f"<think>{ANSWER}", finish_reason=ending), LEXICON).iloc[0]
    assert trial[["status", "reply", "reasoning"]].tolist() == ["truncated", "", ANSWER]


@pytest.mark.parametrize("ending", ["stop", None])
def test_an_answers_field_ends_thinking_that_no_mark_closes(ending):
    field = "<answer>above</answer>"
    table = replies(*[f"<reasoning>{THOUGHT}\n{field}"] * 2, finish_reason=[ending, "length"])
    coded = code_trials(table, LEXICON)
    assert coded[["status", "reply", "reasoning", "directions"]].to_numpy().tolist() == [
        ["ok", field, THOUGHT, "above"],
        ["truncated", "", f"{THOUGHT}\n{field}", ""],
    ]
    assert coded["evidence_start"][0] == len("<answer>")


def test_an_answers_field_counts_where_the_template_opened_the_thinking():
    table = replies(*[f"{THOUGHT}</think>{ANSWER}"] * 2, f"{THOUGHT}<answer>above</answer>", ANSWER)
    assert code_trials(table, LEXICON)["directions"].tolist() == ["above", "above", "above", ""]


def test_a_cut_off_reply_is_thinking_only_where_its_models_template_opens_it():
    table = replies(
        *(f"{THOUGHT}</think>{ANSWER}", ANSWER, ANSWER, ANSWER),
        finish_reason=["stop", "length", "stop", "length"],
        model=["thinks", "thinks", "does not", "does not"],
    )
    coded = code_trials(table, LEXICON)
    assert coded["status"].tolist() == ["ok", "truncated", "ok", "ok"]
    assert coded["reply"].tolist() == [ANSWER, "", ANSWER, ANSWER]
