"""Simulated responders for any layout. Each is given a trial's cell, and reads no prompt."""

import math

import numpy as np

from spatialrep.config.study import read_study
from spatialrep.stimuli.prompts import build_prompts

SHIPPED = read_study([]).known_conditions
STEPS = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
# The viewer's direction for each of those of a reference whose top points right.
TOP_RIGHT = {"above": "right", "right": "below", "below": "left", "left": "above"}


def along(direction, dx, dy):
    return dx * STEPS[direction][0] + dy * STEPS[direction][1]


def replies(name, rate, describe=None, repeats=1, conditions=SHIPPED):
    """A condition's trials as a file of replies. Without `describe`, there are only ratings."""
    trials = build_prompts({name: conditions[name]}, repeats)
    trials = trials if describe else trials[trials["task"] == "rating"]
    answers = [
        f"{rate(trial):.2f}" if trial.task == "rating" else describe(trial)
        for trial in trials.itertuples()
    ]
    columns = ["condition", "task", "reference", "figure", "x", "y", "relation"]
    return trials[columns].assign(reply=answers, temperature=0)


def in_frame(objects_share):
    """Around the centre, 7 or 1: so many of ten repeats in the frame of a top that points right."""

    def frame(trial):
        return TOP_RIGHT if trial.repeat < 10 * objects_share else {each: each for each in STEPS}

    def rate(trial):
        return 7 if along(frame(trial)[trial.relation], trial.x - 4, trial.y - 4) > 0 else 1

    def describe(trial):
        return next(d for d in STEPS if along(frame(trial)[d], trial.x - 4, trial.y - 4) > 0)

    return rate, describe


def measuring_from(origin):
    """Around a reference from [2,4] to [6,4]: by the angle from its `nearest` point or `middle`."""

    def rate(trial):
        dx, dy = trial.x - np.clip(trial.x, 2, 6), trial.y - 4
        if along(trial.relation, dx, dy) <= 0:
            return 1
        dx = dx if origin == "nearest" else trial.x - 4
        return 7 - math.degrees(math.acos(along(trial.relation, dx, dy) / math.hypot(dx, dy))) / 20

    return rate


def disturbed_in(cells, by):
    """Around the centre, 7 or 1, but a true "above" is so much lower in these cells."""

    def rate(trial):
        is_disturbed = trial.relation == "above" and (trial.x, trial.y) in cells
        return in_frame(0)[0](trial) - by * is_disturbed

    return rate
