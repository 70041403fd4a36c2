"""A study in a folder of its own, run by the real workflow."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import time
from contextlib import chdir, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pandas as pd
import yaml

from spatialrep.coding.lexicon import load_lexicon
from spatialrep.coding.review.corrections import override
from spatialrep.coding.table import code_trials
from spatialrep.config.study import read_study
from spatialrep.pipeline.captions import Captions
from spatialrep.pipeline.drawing import Drawings
from spatialrep.pipeline.figure_files import DRAWN, FIGURES
from spatialrep.pipeline.in_memory import TABLES, Tables
from spatialrep.pipeline.plan import Plan
from spatialrep.pipeline.reporting import report_of
from spatialrep.report.methods import methods_of
from spatialrep.report.tables import typeset_tables
from spatialrep.report.typesetting import write_typeset
from spatialrep.sheets.tables import write_table
from spatialrep.sources.reply_files import replies_of_model

ROOT = Path(__file__).parents[2]
STUDY_WITH_REVIEW = ROOT / "tests/data/study_with_review"
STUDY_FILES = ("Snakefile", "workflow", "config", "resources", "profiles")
SMALL_MODEL = {
    "name": "SmolLM2-135M",
    "local": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "revision": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
}
SIXTEEN_TRIALS = {
    "grid_size": 3,
    "generation_pairs": [["computer", "ring"]],
    "rating_pairs": [["computer", "ring"]],
    "relations": ["above"],
}


class StudyFolder:
    """A folder with copies of `files`. With `own_library`, it runs on a copy of `src/` too."""

    def __init__(self, path, own_library=False, files=STUDY_FILES):
        self.path = Path(path)
        # Whatever keys and addresses the developer has set stay out of the tests.
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not re.search(r"API_KEY|API_BASE|BASE_URL", name)
        }
        for name in files:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, self.path / name)
        if own_library:
            shutil.copytree(ROOT / "src", self.path / "src")
            self.environment["PYTHONPATH"] = str(self.path / "src")

    def configure(self, *models, temperatures=(0,), small=False, **settings):
        if small:
            settings |= {"conditions": ["small"], "custom_conditions": {"small": SIXTEEN_TRIALS}}
        config = {"models": list(models), "temperatures": list(temperatures), **settings}
        (self.path / "mine.yaml").write_text(yaml.safe_dump(config))

    def command(self, *arguments, cores=2):
        config = ["--configfile", "mine.yaml"] if (self.path / "mine.yaml").exists() else []
        limit = ["--cores", str(cores)] if cores else []
        return [sys.executable, "-m", "snakemake", *config, *limit, *arguments]

    def start(self, *arguments, cores=2, **options):
        return subprocess.Popen(
            self.command(*arguments, cores=cores),
            cwd=self.path,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, fails=False, **options):
        process = self.start(*arguments, **options)
        output = process.communicate(timeout=900)[0]
        assert (process.returncode != 0) == fails, output
        return output

    def build(self, plots=()):
        """What a run gives for files of replies, without Snakemake, and with only these figures.

        They are drawn by the workflow's own scripts, and named by their kind.
        """
        with chdir(self.path):
            plan = Plan(read_study([Path("mine.yaml")]))
            replies = [
                replies_of_model(model.name, Path(model.replies), plan.study.known_conditions)
                for model in plan.study.models
                if model.source == "replies"
            ]
            trials = code_trials(pd.concat(replies, ignore_index=True), load_lexicon())
            made = Tables(plan, override(trials, {}, "strict"), plan.published_models)
            Path("results/tables").mkdir(parents=True)
            made.trials.to_parquet("results/trials.parquet")
            paths = {name: f"results/tables/{name}.csv" for name in TABLES}
            tables = {name: write_table(getattr(made, name), path) for name, path in paths.items()}
            for name, layout in typeset_tables(tables).items():
                write_typeset(layout, [f"results/tables/{name}.{end}" for end in ("tex", "md")])
            text = methods_of(
                plan.study, made.trials, tables, made.everyone, made.participants, None
            )
            Path("results/methods.md").write_text(text, encoding="utf-8")
            drawings = _draw_figures(plots, paths, plan)
            captions = Captions(ROOT / "workflow/report/captions.yaml")
            page = report_of(
                plan.study, tables, made.trials, made.everyone, text, captions, drawings
            )
            Path("results/report.html").write_text(page, encoding="utf-8")

    def pending(self, *targets):
        """How many jobs of each rule a run would start."""
        return jobs_in(self.run("--dry-run", *targets))

    def cli(self, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "spatialrep", *arguments],
            cwd=self.path,
            env=self.environment,
            capture_output=True,
            text=True,
        )

    def edit(self, name, old, new):
        path = self.path / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    def table(self, name):
        return pd.read_csv(self.path / f"results/tables/{name}.csv")

    def replies(self, model):
        return pd.read_parquet(self.path / replies_of(model))

    def trials(self):
        return pd.read_parquet(self.path / "results/trials.parquet")


def _draw_figures(kinds, table_paths, plan):
    """Run the plot scripts that draw these kinds of figure, and return their archives.

    The figures are then unpacked, as the rule `place_figure` does.
    """
    inputs = SimpleNamespace(
        **table_paths, by_item=table_paths["items"], brought=["results/trials.parquet"]
    )
    params = SimpleNamespace(
        conditions={name: each.model_dump() for name, each in plan.conditions_in_use.items()},
        hypotheses=[contrast.model_dump() for contrast in plan.study.hypotheses],
    )
    DRAWN.mkdir(parents=True)
    archives = []
    for script in ROOT.glob("workflow/scripts/plot_*.py"):
        if not any(f'"{kind}"' in script.read_text() for kind in kinds):
            continue
        archive = f"{DRAWN}/{script.stem}.tar"
        snakemake = SimpleNamespace(input=inputs, output=[archive], params=params)
        with (
            mock.patch("spatialrep.pipeline.jobs.job", nullcontext),
            mock.patch("spatialrep.pipeline.drawing.Drawings", partial(_SomeDrawings, kinds)),
        ):
            runpy.run_path(script, {"snakemake": snakemake})
        shutil.unpack_archive(archive, FIGURES, filter="data")
        archives.append(archive)
    return archives


class _SomeDrawings:
    """Stands in for `Drawings`, and skips the figures of other kinds, since drawing is slow."""

    def __init__(self, kinds, archive):
        self._kinds = kinds
        self._drawings = Drawings(archive)

    def __getattr__(self, method):
        def draw_if_wanted(kind, *rest):
            if kind in self._kinds:
                getattr(self._drawings, method)(kind, *rest)

        return draw_if_wanted


def jobs_in(output):
    """How many jobs each rule has, by the table with which Snakemake starts its output."""
    stats = re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)
    return {rule: int(count) for rule, count in stats if rule not in ("all", "total")}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def replies_of(model, temperature=0):
    return f"results/replies/{model}/t{temperature}.parquet"


def api_model(server, name="mock", **settings):
    return {"name": name, "api": "openai/mock", "api_base": server.url, **settings}
