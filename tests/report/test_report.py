"""What readers get: the page in a real browser, and tables for a manuscript."""

import shutil
import subprocess

import pandas as pd
import pytest
from browser import CHROMIUM, click_cell, opened
from responders import truthful_replies
from simulation import EVERYWHERE, HALF_PLANE, HUMANS, MARGINS, as_rows
from study_folder import StudyFolder

from spatialrep.analysis.contrasts import contrasts_table
from spatialrep.analysis.findings import effects_table
from spatialrep.analysis.grid_reading import grid_reading_table
from spatialrep.analysis.validity import validity_table
from spatialrep.report import explorer
from spatialrep.report.layout import effects_layout
from spatialrep.report.typesetting import as_latex
from spatialrep.report.verdicts import summarise

NAME = r"a_b & <i>50%</i> {$#~^\|}"
HOSTILE = '😀 </script><script>window.ran = 1</script><img src="x"> The ring is above the computer.'
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

# One worker takes them all, so that their fixture is built once.
pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    study = StudyFolder(tmp_path_factory.mktemp("report"))
    replies = truthful_replies(repeats=1).assign(temperature=0)
    replies.loc[
        replies.eval("task == 'generation' and figure == 'ring' and x == 2 and y == 6"), "reply"
    ] = HOSTILE
    replies.to_csv(study.path / "replies.csv")
    study.configure(
        {"name": "GPT-4", "published": "wu_deng_2025"}, {"name": NAME, "replies": "replies.csv"}
    )
    study.build(plots=["fig1_grid", "fig5_ratings"])
    return study


@needs_chromium
def test_a_click_on_a_cell_shows_its_replies_as_text(finished):
    with opened(finished.path / "results/report.html") as (page, problems):
        page.select_option("#model", NAME)
        page.select_option("#measure", "first term: vertical")
        click_cell(page, 2, 6)
        assert page.inner_text("#replies h3") == "Cell [2,6]: 1.00 (n = 5)"
        assert page.locator("#replies .reply").all_inner_texts()[:2] == [
            HOSTILE,
            "The fish is above the apple.",
        ]
        assert page.locator("#replies mark").all_inner_texts()[0] == "above the computer"
        assert page.evaluate("window.ran") is None

        page.select_option("#measure", "rating: left")
        page.select_option("#people", "logan_sadler_1996")
        click_cell(page, 6, 2)
        assert page.locator("#replies .reply").all_inner_texts() == ["Rating: 1"] * 2
        assert page.evaluate("byId('people-map').data[0].z.flat().filter(v => v).length") == 48
        assert page.locator("#sampled").count() == 0
        assert problems == []


@needs_chromium
def test_the_page_opens_with_verdicts_and_fits_a_phone(finished):
    with opened(finished.path / "results/report.html", width=375) as (page, problems):
        assert page.locator(".cards h3").all_inner_texts() == ["GPT-4", NAME]
        verdicts = page.locator(".cards article").last.inner_text()
        assert "It rates true statements higher than false ones, by 6.00" in verdicts
        assert "3 of those agree to the printed digit" in " ".join(
            page.inner_text("#check").split()
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert problems == []


def test_a_large_study_is_sampled_evenly(finished, monkeypatch):
    monkeypatch.setattr(explorer, "MOST_REPLIES", 500)
    maps, baselines = finished.table("maps"), finished.table("baselines")
    data = explorer.explorer_data(maps, baselines, finished.trials())
    # Two replies from each of 5 × 48 cells.
    assert (data["shown"], data["replies"]) == (480, 624)
    cell = data["groups"][1]["cells"]["generation||1|1"]
    assert (len(cell["replies"]), cell["total"]) == (2, 5)


def test_markdown_has_the_papers_layout(finished):
    lines = (finished.path / "results/tables/table1_validity.md").read_text().splitlines()
    assert lines[:4] == [
        "| Temperature | 0 |",
        "| --- | --- |",
        "| GPT-4† | 91.25% |",
        r"| a\_b & \<i\>50%\</i\> {\$#\~^\\\|} | 100.00% |",
    ]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_latex_compiles(finished, tmp_path):
    many = pd.concat(
        as_rows(HALF_PLANE.horizontal, HALF_PLANE.vertical, HALF_PLANE.ratings, model=NAME + n)
        for n in "123456"
    )
    effects = effects_table(many, HUMANS, {}, MARGINS)
    tables = [path.read_text() for path in finished.path.glob("results/tables/*.tex")]
    tables.append(as_latex(effects_layout(effects), "long"))
    assert (len(tables), r"\begin{longtable}" in tables[-1]) == (6, True)
    opening = r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    (tmp_path / "paper.tex").write_text("\n".join([opening, *tables, r"\end{document}"]))
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert compiled.returncode == 0, compiled.stdout
    assert "in alignment" not in compiled.stdout  # LaTeX's words for a table too wide


def test_a_verdict_from_another_temperature_says_so():
    silent = as_rows(0 * EVERYWHERE, 0 * EVERYWHERE, HALF_PLANE.ratings)
    warm = as_rows(HALF_PLANE.horizontal, HALF_PLANE.vertical, HALF_PLANE.ratings, temperature=1.0)
    maps = pd.concat([silent, warm])
    tables = {
        "maps": maps,
        "effects": effects_table(maps, HUMANS, {}, MARGINS),
        "validity": validity_table(maps),
        "grid_reading": grid_reading_table(maps),
        "contrasts": contrasts_table(maps, MARGINS),
        "coding": maps.head(1).assign(task="rating", n=384, doubtful=0),
    }
    (summary,) = summarise(tables)
    assert summary.statements[0].text == "Only 0% of its descriptions are valid."
    likeness = [each.aside for each in summary.statements if "resembles" in each.text]
    assert likeness == ["at temperature 1"] * 2
