"""How often the coder agrees with the model-labelled replies in `data/`."""

import json
from pathlib import Path

import pandas as pd

import spatialrep


def score(path: Path) -> pd.DataFrame:
    labelled = pd.DataFrame(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    replies = labelled.drop(columns=["classes", "directions", "rating"])
    coded = spatialrep.code(replies, language=replies.get("language", ["en"])[0])
    agrees = pd.Series(
        code.classes.split() == label.classes and {*code.directions.split()} == {*label.directions}
        if label.task == "generation"
        else code.rating == label.rating or (pd.isna(code.rating) and pd.isna(label.rating))
        for code, label in zip(coded.itertuples(), labelled.itertuples(), strict=True)
    )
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
