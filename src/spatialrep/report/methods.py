"""A Methods section for a manuscript, in Markdown, from the study's own settings and tables."""

import json
import math
import re
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from spatialrep.analysis.items import DRAWS
from spatialrep.analysis.people_checks import gaps_of
from spatialrep.config.conditions import PAPER
from spatialrep.config.models import ModelEntry, PublishedModel
from spatialrep.config.people import SHIPPED, study_name
from spatialrep.config.study import Study
from spatialrep.core import temperatures
from spatialrep.core.finish import is_cut_off
from spatialrep.core.people import People
from spatialrep.core.rating_scale import RatingScale
from spatialrep.core.trials import has_code, is_first_use
from spatialrep.report.provenance import days_of, versions, versions_of
from spatialrep.report.typesetting import as_markdown_text
from spatialrep.stimuli.prompts import build_trial

TEMPLATE = Path(__file__).parent / "templates/methods.md.jinja"


def methods_of(
    study: Study,
    trials: pd.DataFrame,
    agreement: pd.DataFrame,
    people: People,
    of_people: pd.DataFrame,
    participants: pd.DataFrame | None,
) -> str:
    """The text. Every name and number in it comes from these arguments."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE.parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "text": as_markdown_text,
        "fenced": _fenced,
        "listed": _listed,
        "counted": "{:,}".format,
        "whose": _whose,
    }
    participants = trials.head(0) if participants is None else participants
    is_paper = any(isinstance(model, PublishedModel) for model in study.models)
    names = dict.fromkeys([*[PAPER] * is_paper, *trials["condition"], *participants["condition"]])
    reliability = of_people[of_people["effect"] == "reliability"].set_index("baseline")["estimate"]
    return environment.get_template(TEMPLATE.name).render(
        study=study,
        models=[_model(study, each, trials[trials["model"] == each.name]) for each in study.models],
        conditions={name: _condition(study, name) for name in names},
        coded=_coded(trials[trials["probabilities"].isna()]),
        agreement=agreement[agreement["n"] > 0].to_dict("records"),
        people=people,
        gaps=gaps_of(people),
        labs={
            name: _coded(rows)
            | {
                "count": rows["participant"].nunique(),
                "reliability": reliability.get(name, math.nan),
            }
            | {"scale": _scale_of(rows[rows["task"] == "rating"])}
            | {"conditions": list(rows["condition"].unique())}
            for name, rows in participants.groupby("model")
        },
        draws=DRAWS,
        versions=versions(),
    )


def _model(study: Study, model: ModelEntry, trials: pd.DataFrame) -> dict[str, Any]:
    degrees = study.temperatures_of(model) if trials.empty else trials["temperature"].unique()
    settings = model.model_dump(exclude_none=True).get("params", {})
    return {
        "entry": model,
        "temperatures": [temperatures.label(each) for each in degrees],
        "conditions": list(trials["condition"].unique()),
        "settings": [
            f"{name} {json.dumps(value, ensure_ascii=False)}" for name, value in settings.items()
        ],
        "designs": _designs(trials) if model.source == "replies" else [],
        "versions": versions_of(trials),
        "days": days_of(trials),
        "trials": trials["task"].value_counts(sort=False).to_dict(),
        "requests": trials["key"].nunique(),
    }


def _designs(trials: pd.DataFrame) -> list[str]:
    """A file may state another grid or scale than its condition's."""
    scale = _scale_of(trials[trials["task"] == "rating"])
    grids = [f"a {size}×{size} grid" for size in trials["grid_size"].unique()]
    return [*grids, *[f"a scale from {scale}"] * bool(scale)]


def _condition(study: Study, name: str) -> dict[str, Any] | None:
    """A condition with an example of each prompt; None if only a file of replies names it."""
    if (condition := study.known_conditions.get(name)) is None:
        return None
    cell = condition.geometry.example
    return {
        "settings": condition,
        "trials": condition.count_trials(1),
        "examples": [
            (number, build_trial(wording, task, pairs[0], relation, cell))
            for number, wording in enumerate(condition.wordings)
            for task, pairs, relation in (
                ("generation", wording.generation_pairs, None),
                ("rating", wording.rating_pairs, next(reversed(wording.relations), None)),
            )
            if task in wording.tasks
        ],
    }


def _coded(trials: pd.DataFrame) -> dict[str, int]:
    replies = trials[is_first_use(trials)]
    return {
        "replies": len(replies),
        "with_a_code": has_code(replies).sum(),
        "cut_off": sum(map(is_cut_off, replies["finish_reason"].fillna(""))),
        "doubtful": (replies["doubt"] != "").sum(),
        "overridden": replies["overridden"].sum(),
    }


def _scale_of(ratings: pd.DataFrame) -> str:
    ends = ratings[["scale_lowest", "scale_highest"]].drop_duplicates().to_numpy()
    return " or ".join(str(RatingScale(*each)) for each in ends)


def _whose(baseline: str) -> str:
    if baseline in SHIPPED:
        return f"{study_name(baseline)} ({baseline[-4:]})"
    return f"our baseline “{as_markdown_text(baseline)}”"


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def _listed(items: Any) -> str:
    *others, last = [as_markdown_text(str(item)) for item in items]
    return f"{', '.join(others)} and {last}" if others else last
