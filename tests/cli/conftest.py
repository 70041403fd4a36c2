import sys

import pytest

from spatialrep.cli import main


@pytest.fixture
def cli(study, monkeypatch, capsys):
    """The command in this process, which saves importing litellm for each."""
    monkeypatch.chdir(study.path)
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("logging.Logger.addHandler", lambda *_: None)

    def cli(*arguments):
        monkeypatch.setattr(sys, "argv", ["spatialrep", *arguments, "--configfile", "mine.yaml"])
        main()
        return capsys.readouterr().out

    return cli
