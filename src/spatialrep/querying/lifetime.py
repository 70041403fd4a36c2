"""End a query job with the workflow that started it: `kill -9` would leave it asking unseen."""

import os

import psutil

from spatialrep.errors import QueryError

VARIABLE = "SPATIALREP_WORKFLOW_PID"


def announce_workflow() -> None:
    """Called by the workflow, whose jobs inherit its environment."""
    os.environ[VARIABLE] = str(os.getpid())


def check_workflow_is_alive() -> None:
    if VARIABLE not in os.environ:
        return
    try:
        alive = psutil.Process(int(os.environ[VARIABLE])).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        alive = False
    if not alive:
        raise QueryError("stopped, because the workflow that started this job has ended.")
