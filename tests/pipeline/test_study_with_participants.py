"""A study as the second release left it. Never regenerate it: it stands for what users have.

It has paraphrases, a contrast, an imported batch, simulated participants, and a review sheet with
rows from a provider, a file and a participant. `expected/` holds what that release made of it.
"""

import shutil

import pandas as pd
import pytest
from study_folder import ROOT, StudyFolder

STORED = ROOT / "tests/data/study_with_participants"
TABLES = ["maps", "paraphrase_maps", "usage", "agreement", "baselines", "contrasts"]

pytestmark = pytest.mark.xdist_group("study_with_participants")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    study = StudyFolder(tmp_path_factory.mktemp("stored"), files=["resources"])
    shutil.copytree(STORED, study.path, dirs_exist_ok=True)
    study.output = study.run(*(f"results/tables/{name}.csv" for name in TABLES))
    return study


def expected(name):
    return pd.read_csv(STORED / f"expected/{name}.csv")


def test_it_runs_without_a_request(stored):
    assert "No model was asked" in stored.output
    for shard in STORED.glob("cache/*/*.jsonl"):
        assert (stored.path / shard.relative_to(STORED)).read_bytes() == shard.read_bytes()


@pytest.mark.parametrize("name", TABLES)
def test_its_tables_keep_every_row(stored, name):
    before = expected(name).round(8).fillna("").astype(str)
    now = stored.table(name)[before.columns].round(8).fillna("").astype(str)
    assert set(before.itertuples(index=False)) <= set(now.itertuples(index=False))


def test_its_corrections_apply(stored):
    before = expected("trials").fillna({"classes": ""})
    pd.testing.assert_frame_equal(stored.trials()[before.columns], before)
    assert set(before.query("overridden")["model"]) == {"simulated", "pilot"}
    # One participant typed 66, which the reader took for a 6. The other gave a 7.
    people = stored.table("baselines").query("baseline == 'simulated_lab' and x == 2 and y == 6")
    assert people.query("measure == 'mean_rating'")["value"].tolist() == [6.5]
