"""What the report says, and its tables for a manuscript."""

import shutil
import subprocess

import pandas as pd
import pytest
from responders import truthful_replies
from simulation import EVERYWHERE, HALF_PLANE, HUMANS, MARGINS, as_rows
from study_folder import StudyFolder

from spatialrep.analysis.contrasts import contrasts_table
from spatialrep.analysis.findings import effects_table
from spatialrep.analysis.grid_reading import grid_reading_table
from spatialrep.analysis.validity import validity_table
from spatialrep.config.study import read_study
from spatialrep.report import explorer, provenance
from spatialrep.report.answer import answer_of
from spatialrep.report.layout import effects_layout
from spatialrep.report.listing import listing
from spatialrep.report.typesetting import as_latex
from spatialrep.report.verdicts import summarise

NAME = r"a_b & <i>50%</i> {$#~^\|}"

# One worker takes them all, so that their fixture is built once.
pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    study = StudyFolder(tmp_path_factory.mktemp("report"))
    replies = truthful_replies(repeats=1).assign(temperature=0)
    replies.to_csv(study.path / "replies.csv")
    study.configure(
        {"name": "GPT-4", "published": "wu_deng_2025"}, {"name": NAME, "replies": "replies.csv"}
    )
    study.build()
    return study


def test_a_large_study_is_sampled_evenly(finished, monkeypatch):
    monkeypatch.setattr(explorer, "MOST_REPLIES", 500)
    tables = {name: finished.table(name) for name in ("maps", "baselines")}
    data = explorer.explorer_data(tables, finished.trials(), HUMANS, [])
    # Two replies from each of 5 × 48 cells.
    assert (data["shown"], data["replies"]) == (480, 624)
    cell = data["sources"][1]["cells"]["generation||1|1"]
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
        "contrasts": contrasts_table(maps, HUMANS, MARGINS),
        "coding": maps.head(1).assign(task="rating", n=384, doubtful=0),
    }
    (summary,) = summarise(tables, read_study([]).known_conditions)
    assert summary.statements[0].text == "Only 0.00% of its descriptions are valid."
    likeness = [each.aside for each in summary.statements if "resembles" in each.text]
    assert likeness == ["at temperature 1"] * 2


def scored(*rows):
    columns = ["model", "temperature", "condition", "score", "estimate", "rank"]
    table = pd.DataFrame(rows, columns=columns)
    ranked = table["estimate"].where(table["rank"].notna())
    return table.assign(ranked_at=table["temperature"], ranked_estimate=ranked)


def test_the_answer_is_the_overall_score_under_the_papers_prompts_at_the_lowest_temperature():
    likeness = scored(
        ("a", 0.0, "explicit", "overall", 0.9, 1),
        ("e", 0.0, "paper", "overall", 0.9, None),
        ("a", None, "paper", "overall", 0.8, 1),
        ("b", 1.0, "paper", "overall", 0.7, 1),
        ("c", 0.5, "paper", "rating", 0.9, 1),
        ("b", 0.5, "paper", "overall", 0.2, 3),
        ("c", 0.5, "paper", "overall", 0.6, 1),
        ("d", 0.5, "paper", "overall", 0.5, 2),
        ("e", 0.5, "paper", "overall", 0.7, None),
    )
    comparisons = pd.DataFrame(
        {"model": ["b", "c"], "other_model": ["c", "d"], "estimate": [-0.4, 0.1]}
    ).assign(temperature=0.5, condition="paper", effect="overall", verdict=["present", "absent"])
    comparisons["other_temperature"] = 0.5
    answer = answer_of({"likeness": likeness, "comparisons": comparisons})
    assert [row["model"] for row in answer.rows] == ["c", "d", "b", "e"]
    assert (answer.behind, answer.level) == (["b"], ["d"])
    assert [(row["model"], row["estimate"]) for row in answer.elsewhere] == [("a", 0.8)]


def test_a_number_is_rounded_once():
    shares = pd.DataFrame({"validity": [239 / 240]})
    assert listing("", shares).sections[""] == [["99.58%"]]
    effects = pd.DataFrame({"estimate": [0.39496, -0.001], "p_holm": [0.0004, None]})
    assert listing("", effects).sections[""] == [["0.39", "< 0.001"], ["0.00", "–"]]


@pytest.mark.parametrize(
    ("source", "costs", "words"),
    [
        ("replies", [None, None], "What the replies cost is unknown."),
        ("replies", [0.004, None], "The replies cost $0.0040, apart from 1 whose cost is unknown."),
        ("local", [None, None], "No provider was asked, so there were no fees."),
    ],
)
def test_an_unknown_cost_is_not_called_nothing(source, costs, words):
    trials = pd.DataFrame(
        {"source": source, "key": None, "cost_usd": pd.Series(costs, dtype=float)}
    )
    assert provenance.cost_in_words(trials, trials) == words
