"""`spatialrep export` to a table: the stimuli, for a survey tool or another harness to fill in."""

from collections.abc import Mapping
from pathlib import Path

from spatialrep.config.conditions import Condition
from spatialrep.core.errors import InputError
from spatialrep.core.trials import TRIAL
from spatialrep.sheets.reading import read_sheet
from spatialrep.sheets.writing import writer_for
from spatialrep.stimuli.prompts import build_prompts
from spatialrep.stimuli.scenes import open_image

COLUMNS = ["condition", "paraphrase", *TRIAL, "system_prompt", "prompt", "image"]


def export_stimuli(conditions: Mapping[str, Condition], path: Path) -> None:
    """Write a row for each stimulus, and any pictures in a folder beside the file."""
    write = writer_for(path)
    if path.exists() and not _is_unfilled(path):
        raise InputError(f"{path} is there, and may hold replies. Choose another name.")
    trials = build_prompts(conditions, 1)
    pictured = trials[trials["image"] != ""].drop_duplicates("image")
    pictures = {
        url: f"{path.stem}_images/grid{size}_x{x}_y{y}.png"
        for url, size, x, y in pictured[["image", "grid_size", "x", "y"]].to_numpy()
    }
    table = trials.assign(image=trials["image"].map(pictures))[COLUMNS]
    write(table.assign(participant="", reply=""))
    for url, name in pictures.items():
        (path.parent / name).parent.mkdir(exist_ok=True)
        open_image(url).save(path.parent / name)
    beside = f", and {len(pictures)} pictures in {path.stem}_images/ beside it" * bool(pictures)
    print(
        f"{len(table):,} stimuli are in {path}{beside}. Fill in `reply`, and `participant` for "
        "people, copying a row for each further reply. Then name the file as a model's `replies` "
        "or a baseline's `trials`."
    )


def _is_unfilled(path: Path) -> bool:
    try:
        sheet = read_sheet(path, [*COLUMNS, "participant", "reply"])
        return not any(sheet.column("reply", str.strip) + sheet.column("participant", str.strip))
    except InputError:
        return False
