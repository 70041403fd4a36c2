"""How often the coder agrees with the model-labelled replies in `data/`."""

import json
from pathlib import Path

import pandas as pd

import spatialrep


def agrees_with(code, label) -> bool:
    if label.task == "generation":
        same_directions = set(code.directions.split()) == set(label.directions)
        return code.classes.split() == label.classes and same_directions
    return code.rating == label.rating or (pd.isna(code.rating) and pd.isna(label.rating))


def score(path: Path) -> pd.DataFrame:
    labelled = pd.DataFrame(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    replies = labelled.drop(columns=["classes", "directions", "rating"], errors="ignore")
    coded = spatialrep.code(replies, language=replies.get("language", ["en"])[0])
    agrees = pd.Series(map(agrees_with, coded.itertuples(), labelled.itertuples()))
    doubted = coded["doubt"] != ""
    counts = {
        "replies": 1,
        "agree": agrees,
        "wrong, no doubt": ~agrees & ~doubted,
        "right, doubted": agrees & doubted,
    }
    return pd.DataFrame(counts).groupby(labelled["set"]).sum()


if __name__ == "__main__":
    files = sorted(Path(__file__).with_name("data").glob("*.jsonl"))
    print(pd.concat({path.stem: score(path) for path in files}).to_string())
