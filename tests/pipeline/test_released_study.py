"""A study as the first release left it. Never regenerate it: it stands for what users have."""

import pandas as pd
import pytest
from study_folder import RELEASED

pytestmark = pytest.mark.xdist_group("released_study")


def cache_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("cache/*/*.jsonl")}


def test_it_runs_without_a_request_and_gives_the_same_maps(released):
    maps, trials = (pd.read_csv(RELEASED / f"expected/{name}.csv") for name in ("maps", "trials"))
    pd.testing.assert_frame_equal(released.table("maps")[maps.columns], maps)
    pd.testing.assert_frame_equal(released.trials()[trials.columns], trials)
    assert cache_of(released.path) == cache_of(RELEASED)


def test_the_run_lists_no_paths_and_ends_with_a_summary(released):
    progress, summary = released.output.split("No model was asked, and nothing was spent.")
    assert "steps (100%) done" in progress
    assert ".png" not in progress
    assert "WARNING: simulated: no price is known" in summary
    assert "The report is results/report.html." in summary


def test_a_second_run_of_a_study_with_a_file_of_replies_does_nothing(released):
    assert released.pending() == {}
