"""`spatialrep export` to a batch, and `import` of its output. Neither sends a request."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from spatialrep.config.models import ApiModel
from spatialrep.config.study import Study
from spatialrep.core.errors import InputError
from spatialrep.querying.batches.export import URL, check_budget, provider_and_name, write_batch
from spatialrep.querying.batches.results import import_results
from spatialrep.querying.cache import Cache
from spatialrep.querying.keys import endpoint_of, load_environment
from spatialrep.querying.lookup import look_up, requests_of


def export_batch(study: Study, path: Path, options: Sequence[str]) -> None:
    """Write the one model's missing requests. `options` are those that the import will need."""
    model = _the_model(study)
    cached, missing = look_up(study, model)
    if not missing:
        print(f"All {len(cached):,} trials of {model.name} are in the cache, so there is no batch.")
        if path.exists():
            print(f"{path} is from before, and was left as it is. Do not submit it again.")
        return
    most = check_budget(model, missing, Cache(Path(study.cache_dir)).folder_of(missing[0]))
    paths = write_batch(model, missing, path)
    cost = "No price is known, so no budget applies." if most is None else ""
    print(
        f"{len(missing):,} requests are in {', '.join(map(str, paths))}; {len(cached):,} other "
        f"trials are in the cache. {cost or f'They may cost up to ${most:,.2f}.'}",
        *_submission(model, paths),
        "Then, before any run of the study, which would ask for the same trials:",
        f"  {shlex.join(['spatialrep', 'import', model.name])} output*.jsonl {shlex.join(options)}",
        sep="\n",
    )


def _submission(model: ApiModel, paths: Sequence[Path]) -> Iterator[str]:
    provider, name = provider_and_name(model)
    outputs = [f"output{number}.jsonl" for number in range(1, len(paths) + 1)]
    if provider == "hosted_vllm" or model.api_base:
        yield "\nTo answer them with vLLM, without a server:"
        for path, output in zip(paths, outputs, strict=True):
            command = "vllm", "run-batch", "-i", str(path), "-o", output, "--model", name
            yield f"  {shlex.join(command)}"
    if provider != "hosted_vllm":
        usual = "https://api.openai.com/v1" if provider == "openai" else None
        if address := endpoint_of(model) or usual:
            yield "\nTo submit them, with the ids that each step answers with:"
        else:
            yield "\nTo submit them to a service that takes OpenAI's batches, at its ADDRESS"
            yield "(a provider's own batch format may be another):"
        key = model.api_key_env or "".join(filter(str.isalnum, provider.upper())) + "_API_KEY"

        def curl(route: str, *options: str) -> str:
            url = shlex.quote(f"{address or 'ADDRESS'}/{route}")
            return f'  curl {url} -H "Authorization: Bearer ${key}" {shlex.join(options)}'.rstrip()

        for path, output in zip(paths, outputs, strict=True):
            # Within a form's field, curl has quoting of its own.
            file = str(path).replace("\\", "\\\\").replace('"', '\\"')
            batch = (
                f'{{"input_file_id": "FILE_ID", "endpoint": "{URL}", "completion_window": "24h"}}'
            )
            yield curl("files", "-F", "purpose=batch", "-F", f'file=@"{file}"')
            yield curl("batches", "-H", "Content-Type: application/json", "-d", batch)
            yield curl("batches/BATCH_ID") + "    # until it has an output_file_id"
            yield (
                curl("files/OUTPUT_FILE_ID/content", "-o", output)
                + "    # likewise any error_file_id"
            )
    yield ""


def import_batch(study: Study, paths: Sequence[Path], accepted_version: str | None) -> None:
    """Put a batch's replies into the cache, and say what became of its lines."""
    model = _the_model(study)
    requests = {request.key: request for each in requests_of(study, model) for request in each}
    lines = import_results(model, requests, paths, Cache(Path(study.cache_dir)), accepted_version)
    print(
        f"{model.name}: {lines.new:,} new, {lines.already_there:,} already there, "
        f"{lines.failed:,} failed, {lines.unknown:,} unknown."
    )
    if lines.cause:
        print(f"The commonest failure: {lines.cause!a}")
    if lines.unknown:
        print("An unknown line answers no request of this model under the study's settings.")
    if missing := look_up(study, model)[1]:
        print(f"{len(missing):,} trials have no reply yet. Export again, or let a run ask them.")
    else:
        print("Every trial has its reply.")


def _the_model(study: Study) -> ApiModel:
    load_environment()
    (model,) = study.models
    if not isinstance(model, ApiModel):
        raise InputError(
            f"`{model.name}` runs in spatialrep's own runner, and a batch's replies would pass for "
            "that runner's. For vLLM, give it an entry with `api: hosted_vllm/REPOSITORY`."
        )
    return model
