"""Lock files that hold across threads and processes, and end with their holder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import portalocker


@contextmanager
def holding(path: Path) -> Iterator[None]:
    """Wait for the lock, and hold it."""
    with path.open("ab", buffering=0) as file:
        portalocker.lock(file, portalocker.LOCK_EX)
        yield


def is_held(path: Path) -> bool:
    """Whether anyone holds the lock at this moment."""
    with path.open("a+b", buffering=0) as file:
        try:
            portalocker.lock(file, portalocker.LOCK_SH | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            return True
    return False


@contextmanager
def holding_in_turn(path: Path) -> Iterator[None]:
    """Like `holding`, but a holder that comes straight back lines up behind whoever waits.

    The system only wakes a waiter, so a busy holder would win the lock again every time.
    """
    with ExitStack() as held:
        with holding(path.with_suffix(".queue")):
            held.enter_context(holding(path))
        yield
