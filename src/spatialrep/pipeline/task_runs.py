"""Which tasks were done under which conditions and temperatures. That decides the figures."""

import json
import logging
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from spatialrep.config.models import RepliesModel
from spatialrep.config.study import Study
from spatialrep.core import temperatures
from spatialrep.pipeline.fingerprint import contents

LISTINGS = Path(".snakemake/task_runs")


class TaskRun(NamedTuple):
    """A task that some model did, under a condition and at a temperature."""

    condition: str
    temperature: str
    task: str


def in_file(model: RepliesModel, study: Study) -> list[TaskRun]:
    """What a file of replies holds. It is read for this only when it is new or has changed."""
    listing = LISTINGS / f"{contents(model.replies)}.json"
    if not listing.exists():
        # In a process of its own, so that Snakemake does not keep the memory. The file's warnings
        # come from the job that reads it for its replies.
        with ProcessPoolExecutor(1, initializer=logging.disable) as reader:
            runs = reader.submit(_read, model, study).result()
        LISTINGS.mkdir(parents=True, exist_ok=True)
        draft = listing.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(runs))
        draft.replace(listing)
    return [TaskRun(*run) for run in json.loads(listing.read_text())]


def _read(model: RepliesModel, study: Study) -> list[TaskRun]:
    from spatialrep.sources.reply_files import replies_of_model  # here, because it imports pandas

    replies = replies_of_model(model.name, Path(model.replies), study.known_conditions)
    # Where there are paraphrases, they count as a task too.
    tasks = replies["task"].mask(
        replies["paraphrase"] > replies.groupby("condition")["paraphrase"].transform("min"),
        "paraphrases",
    )
    return [
        TaskRun(name, temperatures.label(degree), task)
        for column in (replies["task"], tasks)
        for name, degree, task in replies[["condition", "temperature"]]
        .assign(task=column)
        .drop_duplicates()
        .to_numpy()
    ]
