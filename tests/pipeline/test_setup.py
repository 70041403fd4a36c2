"""Setting up and running on machines unlike CI's: a space in the path, or no torch to be had."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv

import pytest
from cached_replies import fill_cache
from study_folder import ROOT, StudyFolder, replies_of

# It stands in for python and for all that is in .venv/bin, and notes how it was called.
STAND_IN = """#!/bin/sh
echo "${0##*/} $*" >> calls
case "$*" in
    "-m venv .venv") mkdir -p .venv/bin; for name in pip python snakemake pytest; do
        cp "$0" .venv/bin/$name; done ;;
    *"[local"*) [ -z "$NO_TORCH" ] ;;
esac
"""
# A `run` job is started in a Snakemake of its own, as every job on a cluster is.
SPAWNED = """
rule spawned:
    output: "spawned.txt"
    run: Path(output[0]).write_text(sys.executable)
"""


def test_jobs_run_with_a_space_in_pythons_path(tmp_path):
    (folder := tmp_path / "Ann's Documents (2)").mkdir()
    venv.create(folder / ".venv", symlinks=True)
    packages = sysconfig.get_path("purelib", "venv", {"base": folder / ".venv"})
    lines = [f"import site; site.addsitedir({each!r})\n" for each in site.getsitepackages()]
    (folder / packages / "shared.pth").write_text("".join(lines))
    study, python = StudyFolder(folder), folder / ".venv/bin/python"
    study.configure({"name": "m", "local": "org/m"}, small=True)
    fill_cache(study)
    (folder / "Snakefile").write_text((folder / "Snakefile").read_text() + SPAWNED)

    command = [python, *study.command(replies_of("m"), "spawned.txt")[1:]]
    run = subprocess.run(command, cwd=folder, env=study.environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert len(study.replies("m")) == 16
    assert (folder / "spawned.txt").read_text() == str(python) != sys.executable


@pytest.fixture
def make(tmp_path):
    (clone := tmp_path / "My Documents").mkdir()
    for name in "Makefile", "pyproject.toml", "constraints.txt":
        shutil.copy(ROOT / name, clone)
    (python := clone / "python3").write_text(STAND_IN)
    python.chmod(0o755)

    def make(*goals, has_torch):
        (clone / "calls").write_text("")
        run = subprocess.run(
            ["make", "--silent", f"PYTHON={python}", *goals],
            cwd=clone,
            env={"PATH": os.environ["PATH"], "NO_TORCH": "" if has_torch else "1"},
            capture_output=True,
            text=True,
        )
        return run, (clone / "calls").read_text()

    return make


@pytest.mark.parametrize("has_torch", [True, False])
def test_make_runs_the_study_with_or_without_the_local_runner(make, has_torch):
    run, calls = make(has_torch=has_torch)
    assert run.returncode == 0, run.stderr
    assert "--editable .[local]\n" in calls
    assert "dev" not in calls
    assert calls.endswith("snakemake --cores all\n")
    assert ("could not be installed" not in run.stdout) == has_torch
    assert make(has_torch=has_torch)[1] == "snakemake --cores all\n"


@pytest.mark.parametrize("has_torch", [True, False])
def test_the_tests_never_run_without_the_local_runner(make, has_torch):
    make(has_torch=has_torch)
    run, calls = make("test", has_torch=has_torch)
    assert "--editable .[local,dev]\n" in calls
    assert (run.returncode == 0) == ("\npytest " in calls) == has_torch
