"""Simulated participants with known habits, as the rows of a baseline's `trials` file."""

import numpy as np
import pandas as pd
from responders import truthful_replies


def simulated_participants(count, lapses=0.0, scale=(1, 7), seed=0):
    """They rate by half-plane, and the first quarter name the horizontal where they can.

    With the chance `lapses`, a rating is the other end of the scale.
    """
    rng = np.random.default_rng(seed)
    design = truthful_replies(1)
    rows = pd.concat(
        (design.assign(participant=f"secret-{number}", number=number) for number in range(count)),
        ignore_index=True,
    )
    is_high = (rows["reply"] == "Rating: 7") ^ (rng.random(len(rows)) < lapses)
    sideways = np.where(rows["x"] > 4, "right", "left")
    names_sideways = (rows["number"] < count / 4) & (rows["x"] != 4)
    rows["reply"] = np.select(
        [rows["task"] == "rating", names_sideways],
        [np.where(is_high, str(scale[1]), str(scale[0])), sideways],
        rows["reply"],
    )
    return rows.drop(columns="number")
