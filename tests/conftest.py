import os
import shutil
from contextlib import ExitStack

import pytest
from chat_server import ChatServer
from responders import truthful
from study_folder import RELEASED, StudyFolder

# Tests run side by side, and torch crawls when its threads have to share cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture
def study(tmp_path):
    return StudyFolder(tmp_path)


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda respond=truthful, **options: servers.enter_context(
            ChatServer(respond, **options)
        )


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A study as the first release left it, run to the end by this one."""
    study = StudyFolder(tmp_path_factory.mktemp("released"), files=["resources"])
    shutil.copytree(RELEASED, study.path, dirs_exist_ok=True)
    study.output = study.run()
    return study
