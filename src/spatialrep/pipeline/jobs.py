"""What every workflow script does around its work: keep a log and report errors plainly."""

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spatialrep.core.errors import SpatialrepError
from spatialrep.pipeline.journal import JournalHandler
from spatialrep.pipeline.written import remember


@contextmanager
def job(snakemake: Any, subject: str | None = None) -> Iterator[None]:
    """Send the library's messages to the rule's log and to the terminal, led by the subject."""
    # Revisiting all that the imports made would take the collector a quarter of a short job.
    gc.freeze()
    prefix = (subject or snakemake.rule).replace("%", "%%")
    log = logging.getLogger("spatialrep")
    log.setLevel(logging.INFO)
    for handler in logging.FileHandler(snakemake.log[0], "w", "utf-8"), logging.StreamHandler():
        handler.setFormatter(logging.Formatter(f"[%(asctime)s] {prefix}: %(message)s", "%H:%M:%S"))
        log.addHandler(handler)
    log.addHandler(JournalHandler(subject))
    try:
        yield
        for path in map(Path, snakemake.output):
            if path.suffix == ".xlsx":
                remember(path)
    except SpatialrepError as error:
        log.error("ERROR: %s", error)
        sys.exit(1)
    except KeyboardInterrupt:
        log.error("interrupted")
        sys.exit(130)
    except Exception:
        log.exception("ERROR: unexpected")
        sys.exit(1)
