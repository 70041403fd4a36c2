"""The Python interface: its page's examples, and that it agrees with the workflow."""

import os
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from responders import truthful_replies
from study_folder import ROOT

import spatialrep

pytestmark = pytest.mark.xdist_group("released_study")


def test_the_pages_examples_run_and_leave_the_process_alone(released, tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(examples) == 4
    (tmp_path / "my-study").symlink_to(released.path)
    state = "(dict(os.environ), os.getcwd(), dict(mpl.rcParams), logging.root.handlers[:])"
    before = f"import logging, os, matplotlib as mpl, matplotlib.pyplot\nbefore = {state}"
    after = f"assert before == {state}\nimport sys\nassert 'snakemake' not in sys.modules"
    environment = os.environ | {"MPLBACKEND": "agg", "OPENAI_API_KEY": "kept-0123456789"}
    script = "\n".join([before, *examples, after])
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["my-study"]


def test_analysing_a_studys_trials_gives_its_tables(released):
    built = spatialrep.load(released.path)
    again = spatialrep.analyse(built.trials, study=released.path)
    assert again.tables == built.tables
    for name in built.tables:
        table = built.table(name)
        own = table[table["model"] != "GPT-4"] if "model" in table else table
        assert again.table(name).to_csv(index=False) == own.to_csv(index=False), name
    assert len(again.table("effects")) > 0


def test_partly_built_results_load(released, tmp_path):
    with pytest.raises(spatialrep.InputError, match="has no results/"):
        spatialrep.load(tmp_path)
    (tmp_path / "results/tables").mkdir(parents=True)
    shutil.copy(released.path / "results/tables/maps.csv", tmp_path / "results/tables")
    results = spatialrep.load(tmp_path)
    assert results.tables == ("maps",)
    assert set(results.table("maps")["model"]) == {"simulated", "pilot", "GPT-4"}
    with pytest.raises(spatialrep.InputError, match=r"snakemake .* results/tables/effects.csv"):
        results.table("effects")
    with pytest.raises(spatialrep.InputError, match="Did you mean `effects`"):
        results.table("effect")


def test_replies_of_two_models_are_analysed_without_a_study(tmp_path):
    truth = truthful_replies(repeats=1)
    replies = pd.concat([truth.assign(model="true"), truth.assign(model="mute", reply="Hello.")])
    given = replies.copy()
    coded = spatialrep.code(replies)
    pd.testing.assert_frame_equal(replies, given)
    assert coded.index.equals(replies.index)
    coded.to_csv(tmp_path / "coded.csv", index=False)
    for trials in coded, pd.read_csv(tmp_path / "coded.csv"):
        results = spatialrep.analyse(trials)
        assert results.table("validity")["validity"].tolist() == [1, 0]
        congruence = results.table("effects").query("effect == 'congruence'")
        assert congruence["verdict"].tolist() == ["present", "not_testable"]
        assert congruence["estimate"].iloc[0] == 6
        assert set(results.trials["repeat"]) == {0}


def test_a_studys_settings_are_found_from_anywhere(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("coding: {lexicon: words.yaml}")
    (tmp_path / "words.yaml").write_text("terms: {above: [skyward of]}")
    (tmp_path / "mine.yaml").write_text("coding: {validity: lenient}")
    replies = truthful_replies(1).head(1).assign(reply="diagonally skyward of")
    codes = [
        spatialrep.code(replies, **settings)[["directions", "status"]].iloc[0].tolist()
        for settings in ({"study": tmp_path}, {"study": tmp_path, "configfile": "mine.yaml"})
    ]
    assert codes == [["above", "invalid"], ["above", "ok"]]


def test_mistakes_are_named():
    replies = truthful_replies(1).head(2)
    with pytest.raises(spatialrep.InputError, match=r"row 1: the cell \[8,7\] is off the grid"):
        spatialrep.code(replies.assign(x=[1, 8]))
    with pytest.raises(spatialrep.InputError, match="Pass them through `code` first"):
        spatialrep.analyse(replies)
