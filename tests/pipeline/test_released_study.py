"""A study as the first release left it. Never regenerate it: it stands for what users have."""

import shutil

import pandas as pd
from study_folder import ROOT, StudyFolder

STORED = ROOT / "tests/data/released_study"


def test_it_runs_without_a_request_and_gives_the_same_maps(tmp_path):
    study = StudyFolder(tmp_path, files=["resources"])
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    cache = {path: path.read_bytes() for path in tmp_path.glob("cache/*/*.jsonl")}
    output = study.run()

    maps, trials = (pd.read_csv(STORED / f"expected/{name}.csv") for name in ("maps", "trials"))
    pd.testing.assert_frame_equal(study.table("maps")[maps.columns], maps)
    pd.testing.assert_frame_equal(study.trials()[trials.columns], trials)
    assert {path: path.read_bytes() for path in tmp_path.glob("cache/*/*.jsonl")} == cache
    assert "t=1: WARNING: 48 cached replies were sampled with a seed that they shared" in output
    assert "t=0: WARNING" not in output
