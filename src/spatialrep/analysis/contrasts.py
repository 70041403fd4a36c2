"""What conditions change, for the same model and temperature, paired by cell."""

from collections.abc import Mapping, Sequence
from functools import cache

import pandas as pd

from spatialrep.analysis import inference
from spatialrep.analysis.effects import CONTRASTS
from spatialrep.analysis.inference import Finding, judge_named
from spatialrep.analysis.paraphrases import results_of
from spatialrep.config.conditions import PAPER, Condition
from spatialrep.config.contrasts import Contrast
from spatialrep.config.study import Margins
from spatialrep.core.errors import InputError
from spatialrep.core.groups import GROUP, Row, each_group
from spatialrep.core.maps import Maps
from spatialrep.core.text import digest
from spatialrep.stimuli.prompts import stimuli_of

COLUMNS = [*GROUP, "effect", *inference.COLUMNS, "is_shared"]


def find_contrasts(plus: Sequence[Maps], minus: Sequence[Maps], margins: Margins) -> dict[str, Row]:
    """How the mean of some groups differs from that of others, judged as a family."""
    results = results_of(
        lambda *groups: {
            name: effect.between(groups[: len(plus)], groups[len(plus) :])
            for name, effect in CONTRASTS.items()
        },
        *plus,
        *minus,
    )
    return judge_named(
        {
            name: Finding(results[name], effect.margin(margins), has_direction=False)
            for name, effect in CONTRASTS.items()
        }
    )


def contrasts_table(
    maps: pd.DataFrame,
    margins: Margins,
    named: Sequence[Contrast] = (),
    conditions: Mapping[str, Condition] | None = None,
) -> pd.DataFrame:
    """Each condition minus the paper's, then each named contrast whose conditions a model has."""
    for name in {contrast.name for contrast in named} & set(maps["condition"]):
        raise InputError(f"The contrast `{name}` is named like a condition in a file; rename it.")

    having = maps.groupby("model")["condition"].unique()
    for contrast in named:
        if not any({*contrast.conditions} <= {*own} for own in having):
            raise InputError(
                f"The contrast `{contrast.name}` needs a model with all of "
                f"{', '.join(contrast.conditions)}, and there is none. The study's replies have "
                f"the conditions {', '.join(maps['condition'].unique())}."
            )

    @cache
    def stimuli(name: str, task: str) -> str:
        return (
            digest(stimuli_of(conditions[name], task))
            if conditions and name in conditions
            else name
        )

    def is_shared(contrast: Contrast, task: str) -> bool:
        """Whether both sides send the same prompts, in the same proportions."""
        plus, minus = (
            [stimuli(name, task) for name in side] for side in (contrast.plus, contrast.minus)
        )
        return sorted(plus * len(minus)) == sorted(minus * len(plus))

    rows = []
    for key, series in each_group(maps, ["model", "temperature", "source"]):
        groups = {own["condition"]: Maps(part) for own, part in each_group(series, ["condition"])}
        contrasts = [
            Contrast.model_construct(name=n, plus=[n], minus=[PAPER]) for n in groups if n != PAPER
        ]
        contrasts += [contrast for contrast in named if groups.keys() >= set(contrast.conditions)]
        groups.setdefault(PAPER, Maps(series.head(0)))
        for contrast in contrasts:
            plus, minus = (
                [groups[name] for name in side] for side in (contrast.plus, contrast.minus)
            )
            for effect, row in find_contrasts(plus, minus, margins).items():
                # A file may hold two sets of replies to the same prompts.
                shared = key["source"] != "replies" and is_shared(contrast, CONTRASTS[effect].task)
                rows.append(
                    {
                        **key,
                        "condition": contrast.name,
                        "effect": effect,
                        **row,
                        "is_shared": shared,
                    }
                )
    return pd.DataFrame(rows, columns=COLUMNS)
