"""What a finished study runs again, and what it deletes, after something has changed."""

import os
import shutil
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest

from spatialrep.config.study import read_study
from spatialrep.pipeline.leftovers import find_leftovers
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.written import is_users, remember

pytestmark = pytest.mark.xdist_group("built_study")


@contextmanager
def edited(path):
    """Add a line to a file and give it an old date, as `cp -p` of an older copy would."""
    content, stat = path.read_bytes(), path.stat()
    path.write_bytes(content + b"\n")
    os.utime(path, (0, 0))
    try:
        yield
    finally:
        path.write_bytes(content)
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


@contextmanager
def gone(folder):
    """Move a folder away, and then put it back in place of any that was made meanwhile."""
    moved = folder.rename(folder.with_name("moved"))
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        moved.rename(folder)


@pytest.mark.parametrize(
    ("file", "rerun", "not_rerun"),
    [
        (
            "resources/human_baseline/hayward_tarr_1995.csv",
            {"score_likeness", "test_effects", "plot_design"},
            {"query_api", "code_replies", "build_maps"},
        ),
        (
            "src/spatialrep/coding/coder.py",
            {"code_replies", "build_maps", "plot_rating_maps"},
            {"query_api", "build_baselines"},
        ),
        ("filled.xlsx", {"collect_trials", "review_codes"}, {"code_replies"}),
    ],
)
def test_an_edit_reruns_what_depends_on_it(built_study, file, rerun, not_rerun):
    with edited(built_study.path / file):
        pending = built_study.pending()
    assert rerun.issubset(pending)
    assert not_rerun.isdisjoint(pending)


def test_an_edit_to_the_captions_reruns_only_the_report(built_study):
    with edited(built_study.path / "workflow/report/captions.yaml"):
        assert built_study.pending() == {"write_report": 1}


def test_results_of_which_snakemake_has_no_record_are_all_built_again(built_study):
    with gone(built_study.path / ".snakemake"):
        pending = built_study.pending()
    assert pending == built_study.pending("--forceall")


def test_figures_are_drawn_again_once_their_folder_is_gone(built_study):
    with gone(built_study.path / "results/figures"):
        pending = built_study.pending()
    assert {"plot_design", "plot_term_maps", "plot_rating_maps", "plot_statistics"} <= set(pending)


def test_the_files_that_a_real_run_wrote_are_known_as_leftovers(built_study, tmp_path):
    (tmp_path / "mine.yaml").write_text("models: [{name: GPT-4, published: wu_deng_2025}]")
    with chdir(built_study.path):
        leftovers = find_leftovers(Plan(read_study([tmp_path / "mine.yaml"])))
    stems = ["pilot/file", "simulated/t0", "simulated/t1"]
    assert leftovers == [
        *(f"results/codes/{stem}.parquet" for stem in stems),
        "results/prompts/explicit.jsonl",
        *(f"results/replies/{stem}.parquet" for stem in stems),
    ]


def test_a_run_that_fails_deletes_nothing(built_study):
    # The cache lacks this temperature, and there is no key to ask with.
    output = built_study.run("--config", "temperatures=[0.5]", fails=True)
    assert "NEVER_SET_KEY" in output
    assert len(built_study.replies("simulated")) == 48


def test_a_whole_run_deletes_only_what_the_workflow_no_longer_writes(built_study):
    leftover = Path("results/codes/participants.parquet")
    stale_figure = Path("results/figures/fig5_ratings_t2.png")
    users_figure = Path("results/figures/mine.pdf")
    current_figure = Path("results/figures/fig6b_axis_ratings_t0.pdf")
    with chdir(built_study.path):
        for path in leftover, stale_figure, users_figure:
            path.touch()
        remember(stale_figure)
        assert built_study.pending() == {"remove_leftovers": 1}
        assert leftover.exists()

        built_study.run()
        assert not leftover.exists()
        assert not stale_figure.exists()
        assert users_figure.exists()
        assert current_figure.exists()
        assert not is_users(current_figure)
        users_figure.unlink()
