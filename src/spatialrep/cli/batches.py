"""`spatialrep submit`, `export` to a batch, and `import`."""

import shlex
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from spatialrep.config.models import ApiModel
from spatialrep.config.study import Study
from spatialrep.core.errors import InputError
from spatialrep.querying.batches.export import write_parts
from spatialrep.querying.batches.lines import provider_and_name
from spatialrep.querying.batches.planning import Batches, NewBatches, batches_of
from spatialrep.querying.batches.results import Imported, import_results
from spatialrep.querying.batches.service import ENDED, BatchService
from spatialrep.querying.cache.lookup import look_up
from spatialrep.querying.cache.pending import PendingBatch
from spatialrep.querying.providers.keys import load_environment


def submit_batch(study: Study, options: Sequence[str]) -> None:
    """Send the one model's missing requests. `options` are those that the import will need."""
    with _batches(study) as batches:
        service = BatchService(batches)
        service.recover()
        with batches.planning() as new:
            for part in new.parts:
                print(f"{len(part.requests):,} requests are in the batch {service.submit(part)}.")
        print(_standing(new))
        if batches.pending():
            print(f"To see how far it is, and to fetch it:\n  {_import_command(batches, options)}")


def export_batch(study: Study, path: Path, options: Sequence[str]) -> None:
    """Write the one model's missing requests. `options` are those that the import will need."""
    with _batches(study) as batches, batches.planning() as new:
        if not new.parts:
            print(_standing(new))
            if path.exists():
                print(f"{path} is from before, and was left as it is. Do not submit it twice.")
            return
        paths = write_parts(batches, new.parts, path)
    outputs = [str(each.with_stem(f"{each.stem}_output")) for each in paths]
    print(
        f"{len(new.found.missing):,} requests are in {', '.join(map(str, paths))}.", _standing(new)
    )
    provider, name = provider_and_name(batches.model)
    if provider == "hosted_vllm" or (provider == "openai" and batches.model.api_base):
        print("To answer them with vLLM, without a server:")
        for each, output in zip(paths, outputs, strict=True):
            command = "vllm", "run-batch", "-i", str(each), "-o", output, "--model", name
            # Otherwise the model's own settings, such as `top_k`, would apply unseen.
            print(f"  {shlex.join(command)} --generation-config vllm")
    print(
        "No run asks these trials until you import their output, and any file of errors:",
        f"  {_import_command(batches, [*outputs, *options])}",
        sep="\n",
    )


def _standing(new: NewBatches) -> str:
    cached, missing, out = new.found
    if not missing:
        return (
            f"There is no new batch: {len(cached):,} trials are in the cache, and {out:,} are out."
        )
    cost = "No price is known, so no budget applies."
    if new.most_usd is not None:
        cost = f"The requests may cost up to ${new.most_usd:,.2f}."
    return f"{cost} {len(cached):,} other trials are in the cache, and {out:,} were out already."


def _import_command(batches: Batches, arguments: Sequence[str]) -> str:
    return shlex.join(["spatialrep", "import", batches.model.name, *arguments])


def import_batch(study: Study, paths: Sequence[Path], accepted_version: str | None) -> None:
    """Put the replies in these files into the cache or, without any, those that were submitted."""
    with _batches(study) as batches:
        if paths:
            _say(batches, import_results(batches, paths, accepted_version))
        elif any(batch.file_id for batch in batches.pending()):
            service = BatchService(batches)
            service.recover()
            for batch in filter(lambda each: each.batch_id, batches.pending()):
                _fetch(batches, service, batch, accepted_version)
        else:
            print(f"No submitted batch of {batches.model.name} is out.")
        for batch in filter(lambda each: each.path, batches.pending()):
            print(
                f"{len(batch.keys):,} trials of {batch} are still out. Name the files of their "
                "replies and errors, or add `--abandon` to give them up."
            )
        _, missing, out = look_up(study, batches.model)
    if missing:
        print(f"{len(missing):,} trials have no reply yet. Batch them, or let a run ask them.")
    elif not out:
        print("Every trial has its reply.")


def _fetch(
    batches: Batches, service: BatchService, batch: PendingBatch, accepted_version: str | None
) -> None:
    state = service.state_of(batch)
    counts = state.request_counts
    done = counts.completed + counts.failed if counts else 0
    print(
        f"The batch {batch} is {state.status}: {done:,} of {len(batch.keys):,} requests are done."
    )
    if state.status in ENDED:
        for error in (state.errors and state.errors.data) or ():
            print(f"The service says: {service.scrub(str(error.message))!a}")
        if paths := service.download(batch, state):
            is_azure = service.provider == "azure"
            _say(batches, import_results(batches, paths, accepted_version, is_azure))
        if batch.record.exists():
            batch.forget()


def _say(batches: Batches, lines: Imported) -> None:
    print(
        f"{batches.model.name}: {lines.new:,} new, {lines.already_there:,} already there, "
        f"{lines.failed:,} failed, {lines.unknown:,} unknown."
    )
    if lines.cause:
        print(f"The commonest failure: {lines.cause!a}")
    if lines.unknown:
        print("An unknown line answers no request of this model under the study's settings.")


def abandon_batches(study: Study) -> None:
    """Forget the one model's batches that are out, so that their trials may be asked again."""
    with _batches(study) as batches:
        if not (pending := batches.pending()):
            print(f"No batch of {batches.model.name} is out.")
        for batch in pending:
            batch.forget()
            print(
                f"The batch {batch} is forgotten, and its {len(batch.keys):,} trials may be asked "
                "again. If a service is still at work on it, cancel it there, or it is paid for."
            )


def _batches(study: Study) -> AbstractContextManager[Batches]:
    load_environment()
    (model,) = study.models
    if not isinstance(model, ApiModel):
        raise InputError(
            f"`{model.name}` runs in spatialrep's own runner, and a batch's replies would pass for "
            "that runner's. For vLLM, give it an entry with `api: hosted_vllm/REPOSITORY`."
        )
    return batches_of(study, model)
