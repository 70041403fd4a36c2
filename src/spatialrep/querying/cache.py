"""The reply cache: append-only JSON Lines, a folder for each model and a shard per temperature."""

import json
import logging
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from spatialrep import temperatures
from spatialrep.errors import QueryError
from spatialrep.names import digest
from spatialrep.querying import locks
from spatialrep.querying.records import FORMAT, Record, Reply, Request

log = logging.getLogger(__name__)

Store = Callable[[Request, Reply], None]


@dataclass(frozen=True)
class Cache:
    """The study's cache, over the replies that were recorded to ship with it."""

    folder: Path
    recorded: Path = Path("resources/recorded_replies")

    def shard(self, request: Request) -> "Shard":
        readable = re.sub(r"[^A-Za-z0-9]+", "-", request.model.split("@")[0]).strip("-")[:60]
        model = f"{readable}-{digest([request.model, request.endpoint])[:12]}"
        name = f"t{temperatures.label(request.sampling.get('temperature'))}.jsonl"
        return Shard(self.folder / model / name, self.recorded / model / name)


@dataclass(frozen=True)
class Shard:
    path: Path
    recorded: Path

    def read(self) -> dict[str, Reply]:
        """Replies by key. The first one stored wins, and the study's own before a recorded one."""
        replies: dict[str, Reply] = {}
        for path in (self.path, self.recorded):
            for record in read_records(path)[0]:
                replies.setdefault(record.key, record.reply)
        return replies

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """Become the only writer, so that no two jobs pay for the same trial."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = self.path.with_suffix(".lock")
        if locks.is_held(lock):
            log.info("waiting for another job that is writing to %s", self.path)
        with locks.holding(lock):
            yield _Appender(self.path)


def read_records(path: Path, start: int = 0) -> tuple[list[Record], int]:
    """The records from byte `start` on, and where the last whole one ends."""
    records: list[Record] = []
    end = start
    if not path.exists():
        return records, end
    with path.open("rb") as lines:
        lines.seek(start)
        for line in lines:
            start += len(line)
            if record := _parse(line, path):
                records.append(record)
                end = start
    return records, end


def _parse(line: bytes, path: Path) -> Record | None:
    try:
        return Record.model_validate_json(line)
    except ValidationError as error:
        mistake = error.errors()[0]
        if mistake["type"] == "json_invalid":
            return None  # torn by a crash or a full disk: that one trial is asked again
        if mistake["loc"] == ("format",):
            raise QueryError(
                f"{path} is not in cache format {FORMAT}. If a newer spatialrep wrote it, upgrade."
            ) from None
        raise QueryError(f"{path} has a line that is not a reply ({mistake['msg']}).") from None


class _Appender:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._turn = threading.Lock()

    def __call__(self, request: Request, reply: Reply) -> None:
        record = Record(format=FORMAT, key=request.key, request=request, reply=reply)
        line = json.dumps(record.model_dump()).encode() + b"\n"
        try:
            with self._path.open("a+b") as shard:
                with self._turn:
                    if shard.seek(0, os.SEEK_END):
                        shard.seek(-1, os.SEEK_END)
                        if shard.read(1) != b"\n":
                            line = b"\n" + line  # never continue a torn line
                    shard.write(line)
                    shard.flush()
                os.fsync(shard.fileno())
        except OSError as error:
            raise QueryError(
                f"cannot write to {self._path} ({error.strerror}). Free some space or change "
                "`cache_dir`, then run the same command again."
            ) from None
