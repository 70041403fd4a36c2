"""Put a batch's output into the cache. Every file is checked whole before anything is stored."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from spatialrep.config.models import ApiModel
from spatialrep.core.errors import InputError, QueryError
from spatialrep.querying.batches.export import provider_and_name
from spatialrep.querying.cache import Cache
from spatialrep.querying.completions import read_completion, rejected
from spatialrep.querying.failures import TransientError, is_filtered
from spatialrep.querying.keys import Keys
from spatialrep.querying.prices import listing_of
from spatialrep.querying.records import Reply, Request
from spatialrep.querying.replies import check_rejections

MOST_BYTES = 4_000_000_000
_UNCHANGED = "Nothing was imported."


class _Response(BaseModel):
    status_code: int = 200
    body: Any = None


class _Line(BaseModel):
    custom_id: str
    response: _Response | None = None
    error: Any = None


class Imported(NamedTuple):
    """How many lines were of each kind, and the commonest cause of the failed ones."""

    new: int
    already_there: int
    failed: int
    unknown: int
    cause: str | None


def import_results(
    model: ApiModel,
    requests: Mapping[str, Request],
    paths: Sequence[Path],
    cache: Cache,
    accepted_version: str | None = None,
) -> Imported:
    """Store the replies to those of `requests`, by key, that the cache lacks."""
    keys = Keys(model, is_needed=False)
    answered: list[tuple[Request, Reply]] = []
    causes: Counter[str] = Counter()
    unknown = 0
    for path in paths:
        lines = list(_lines(path))
        ours = [(number, line) for number, line in lines if line.custom_id in requests]
        if lines and not ours:
            raise InputError(
                f"{path}: none of its {len(lines):,} lines answers a request of `{model.name}`. "
                "It is from another model or study, or the entry's `params`, conditions or "
                f"temperatures have changed since the export. {_UNCHANGED}"
            )
        unknown += len(lines) - len(ours)
        for number, line in ours:
            try:
                answered.append((request := requests[line.custom_id], _reply(request, line, keys)))
            except (TransientError, QueryError) as failure:
                causes[str(failure)[:200]] += 1
            except (AttributeError, KeyError, TypeError, ValidationError):
                raise InputError(
                    f"{path}, line {number}: the `body` is not a chat completion. {_UNCHANGED}"
                ) from None
    if not (answered or causes):
        raise InputError(f"{paths[0]} is empty. Download the batch's output again.")
    _check_versions(model, {reply.model_version for _, reply in answered} - {accepted_version})
    check_rejections(
        [reply for _, reply in answered if reply.rejection], _nearby(answered, requests)
    )
    for place, (request, reply) in enumerate(answered):
        if accepted_version and reply.model_version == accepted_version:
            answered[place] = request, reply.model_copy(update={"is_version_accepted": True})
    new = _store(answered, cache)
    cause = causes.most_common(1)[0][0] if causes else None
    return Imported(new, len(answered) - new, causes.total(), unknown, cause)


def _nearby(answered: Sequence[tuple[Request, Reply]], requests: Mapping[str, Request]) -> int:
    """The trials at the temperatures that were answered, which a live run would count too."""
    asked = {request.sampling.get("temperature") for request, _ in answered}
    return sum(request.sampling.get("temperature") in asked for request in requests.values())


def _lines(path: Path) -> Iterator[tuple[int, _Line]]:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path}: the limit is {MOST_BYTES / 1e9:g} GB. Split it by lines.")
        with path.open(encoding="utf-8-sig") as file:
            for number, text in enumerate(file, 1):
                if text.strip():
                    yield number, _parsed(text, f"{path}, line {number}")
    except UnicodeDecodeError:
        raise InputError(
            f"{path} is not whole UTF-8 text. Download it again. {_UNCHANGED}"
        ) from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). {_UNCHANGED}") from None


def _parsed(text: str, place: str) -> _Line:
    try:
        line = _Line.model_validate(json.loads(text))
    except json.JSONDecodeError:
        problem = "this is not a whole JSON object, so the file may be truncated. Download it again"
    except ValidationError:
        problem = "this is not a batch's output, whose lines have a `custom_id` and a `response`"
    else:
        if line.model_fields_set & {"response", "error"}:
            return line
        problem = "this has no `response`. Import the batch's output, not its input"
    raise InputError(f"{place}: {problem}. {_UNCHANGED}")


def _reply(request: Request, line: _Line, keys: Keys) -> Reply:
    """Raises `TransientError` for a line that failed, whose trial is then still to be asked."""
    status, body = (line.response.status_code, line.response.body) if line.response else (400, None)
    error = line.error or (body or {}).get("error")
    if status != 200 or error or not body:
        said = keys.scrub_error(json.dumps(error or body or status, ensure_ascii=False))
        if not is_filtered(status, said):
            raise TransientError(said)
        return rejected(request, said).model_copy(update={"is_batch": True})
    known: dict[str, object] = {"is_batch": True}
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        if body["created"]:
            known["time"] = datetime.fromtimestamp(int(body["created"]), UTC).isoformat()
    return keys.scrub(read_completion(request, body, body)).model_copy(update=known)


def _check_versions(model: ApiModel, versions: set[str | None]) -> None:
    """A batch's `model` can be edited by hand. Only listed names are known to be other models."""
    provider, name = provider_and_name(model)
    for version in sorted(filter(None, versions)):
        other = model.model_copy(update={"api": f"{provider}/{version}"})
        is_snapshot = version == name or (
            _undated(version) == _undated(name) and not _is_dated(name)
        )
        if not is_snapshot and listing_of(model) and listing_of(other):
            raise InputError(
                f"The replies are from `{version}`, and `{model.name}` is `{name}`. {_UNCHANGED} "
                f"If those name one model, add: --accept-version {version}"
            )


def _is_dated(name: str) -> bool:
    return bool(re.search(r"-\d{4}", name))


def _undated(name: str) -> str:
    return re.sub(r"(-\d{4}(-?\d\d){0,2}|-latest|-preview)+$", "", name)


def _store(answered: Sequence[tuple[Request, Reply]], cache: Cache) -> int:
    by_shard = defaultdict(list)
    for request, reply in answered:
        by_shard[cache.shard(request)].append((request, reply))
    new = 0
    for shard, pairs in by_shard.items():
        with shard.writing() as store:
            known = set(shard.read())
            for request, reply in pairs:
                if request.key not in known:
                    store(request, reply)
                    known.add(request.key)
                    new += 1
    return new
