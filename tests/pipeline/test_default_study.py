"""The default study, from a wheel and without torch, reproduces the paper."""

import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from browser import CHROMIUM, chromium, opened
from study_folder import ROOT, StudyFolder

# The paper's Figure 4: congruent mean and SEM, incongruent mean and SEM.
FIGURE_4 = {
    "GPT-4": [4.506, 1.103, 2.216, 0.370],
    "GPT-3.5-Turbo": [4.202, 0.836, 3.855, 0.323],
    "Qwen-Turbo": [3.661, 0.802, 3.482, 0.464],
    "ZhipuAI": [3.435, 0.841, 2.538, 0.267],
    "Llama3-8B": [3.435, 0.396, 3.347, 0.177],
}

# One worker takes them all, so that their fixture is built once.
pytestmark = pytest.mark.xdist_group("default_study")


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    installed = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", installed]
    subprocess.run(build, cwd=ROOT, check=True)
    ZipFile(next(installed.glob("*.whl"))).extractall(installed)
    for name in ("torch", "transformers"):
        (installed / f"{name}.py").write_text(f"raise ModuleNotFoundError(name='{name}')")
    study = StudyFolder(tmp_path_factory.mktemp("default"), files=())
    study.environment["PYTHONPATH"] = str(installed)
    assert study.cli("init", ".").returncode == 0
    study.output = study.run()
    # CI publishes these, rather than build the same study twice.
    if destination := os.environ.get("KEEP_DEFAULT_STUDY_IN"):
        shutil.copytree(study.path / "results", destination, dirs_exist_ok=True)
    return study


def test_tables_1_to_3_are_recomputed(default):
    check = default.table("paper_check")
    assert len(check) == 45
    assert check["recomputed"].isna().tolist() == (check["temperature"] == 0.5).tolist()
    error = (check["recomputed"] - check["published"]).abs()
    assert (error[check["table"] == 1] < 0.00005).sum() == 10
    assert (error[check["table"] != 1] < 0.001).sum() == 20


@pytest.mark.parametrize("model", FIGURE_4)
def test_figure_4_is_recomputed(default, model):
    row = default.table("congruence").query("model == @model and temperature == 0").iloc[0]
    columns = ["congruent_mean", "congruent_sem", "incongruent_mean", "incongruent_sem"]
    assert row[columns].tolist() == pytest.approx(FIGURE_4[model], abs=0.0006)


def test_the_recorded_replies_cover_the_study(default):
    trials = default.trials().query("model == 'SmolLM2-360M' and condition == 'paper'")
    assert trials.groupby("temperature").size().to_dict() == {0: 624, 0.5: 624, 1: 624}
    assert set(trials["model_version"]) == {"a10cc1512eabd3dde888204e902eca88bddb4951"}
    assert not (default.path / "cache").exists()


def test_the_recorded_replies_cover_the_example_of_a_hypothesis(default):
    estimate = default.cli("estimate", "--configfile", "config/reasoning_first.yaml")
    model, cached, to_ask, *_ = estimate.stdout.splitlines()[1].split()
    # Eight wordings and 48 cells: a description and four ratings, then four ratings again.
    assert (model, int(cached), int(to_ask)) == ("Granite-3.3-2B", 8 * 48 * 9, 0)


def test_every_figure_of_the_paper_is_there(default):
    once = ["fig1_grid", "fig2_term_shares", "fig3a_human_first_term", "fig6a_human_axis_ratings"]
    by_temperature = [
        "fig3b_first_term",
        "fig3c_any_term",
        "fig4_congruence",
        "fig5_ratings",
        "fig6b_axis_ratings",
    ]
    at_each_temperature = [f"{name}_t{t}" for name in by_temperature for t in (0, 0.5, 1)]
    for name in once + at_each_temperature:
        path = default.path / "results/figures" / name
        assert path.with_name(f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert path.with_name(f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_the_report_is_small_and_its_links_lead_to_files(default):
    page = (default.path / "results/report.html").read_bytes()
    assert len(page) < 8_000_000
    links = set(re.findall(r'<code class="file">([^<]+)', page.decode()))
    assert {"figures/grammatical/fig5_ratings_t0.5.pdf", "tables/effects.tex"} <= links
    assert [link for link in links if not (default.path / "results" / link).is_file()] == []


def test_a_figure_with_nothing_to_show_is_not_made(default):
    # That condition has no ratings, and no condition has a wide reference.
    names = {path.stem for path in default.path.glob("results/figures/completion/*")}
    assert "term_probabilities_t0" in names and not names & {"rating_by_angle", "fig5_ratings_t0"}


def test_it_ends_with_no_warning(default):
    assert "WARNING" not in default.output


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_a_first_term_map_names_its_unit(default):
    report = (default.path / "results/report.html").as_uri()
    with chromium() as browser:
        for model, unit in ("SmolLM2-1.7B", "probability"), ("SmolLM3-3B", "share of replies"):
            view = f"#a-model={model}&a-measure=First term: vertical"
            with opened(browser, report + view) as page:
                shown = page.inner_text("#a-map")
            assert model in shown
            assert unit in shown


def test_a_second_run_does_nothing(default):
    assert "Nothing to be done" in default.run()


def test_the_other_conditions_are_recorded_too(default):
    counts = default.trials().groupby(["model", "condition"]).size()
    assert counts["SmolLM2-360M", "grammatical"] == 3 * 624
    assert counts["SmolLM2-1.7B", "completion"] == 240
    assert counts["SmolLM3-3B"].to_dict() == {"paper": 624, "grammatical": 624, "explicit": 240}
    assert counts["Granite-3.3-2B"].to_dict() == {"paper": 624, "paraphrased": 1920}


def test_under_5_percent_of_each_wording_is_cut_off(default):
    trials = default.trials().query("model == 'Granite-3.3-2B' and condition == 'paraphrased'")
    cut_off = (trials["finish_reason"] == "length").groupby(trials["paraphrase"]).mean()
    assert len(cut_off) == 8 and cut_off.max() < 0.05


def test_the_workflow_passes_lint(study):
    assert "in a good condition" in study.run("--lint", cores=None)


def test_init_overwrites_nothing(study):
    (study.path / "mine/config").mkdir(parents=True)
    (study.path / "mine/config/config.yaml").write_text("my own")
    assert "config.yaml is already there" in study.cli("init", "mine").stdout
    assert (study.path / "mine/config/config.yaml").read_text() == "my own"
    assert (study.path / "mine/Snakefile").exists()
