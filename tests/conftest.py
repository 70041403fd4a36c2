import os
from contextlib import ExitStack

import pytest
from chat_server import ChatServer
from responders import truthful
from study_folder import StudyFolder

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
