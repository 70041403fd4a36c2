"""Put the whole study into one page that needs no other file and no network."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd
import yaml

from spatialrep.analysis.people_checks import gaps_of
from spatialrep.config.people import study_name
from spatialrep.config.study import Study
from spatialrep.core import temperatures
from spatialrep.core.people import People
from spatialrep.report import numbers, provenance
from spatialrep.report.answer import answer_of
from spatialrep.report.claims import claims_of
from spatialrep.report.explorer import explorer_data
from spatialrep.report.layout import Table
from spatialrep.report.pictures import Picture
from spatialrep.report.verdicts import summarise

TEMPLATE = Path(__file__).parent / "templates/page.html.jinja"
# Half of the last digit that the paper prints, in its tables of percentages and of distances.
PRINTED_TO = {1: 0.00005, 2: 0.0005, 3: 0.0005}
_NUMBER = re.compile(r"[−$<\s]*[\d.,–]+[%‡]*")


class Exhibit(NamedTuple):
    """A table or a figure, with its files by their path from the page.

    `content` is a table, a picture, the maps to draw, or None if it is too long to show.
    """

    title: str
    caption: str
    files: list[str]
    content: Table | Picture | dict[str, Any] | None


def render_report(
    study: Study,
    tables: Mapping[str, pd.DataFrame],
    trials: pd.DataFrame,
    people: People,
    exhibits: Mapping[str, Sequence[Exhibit]],
    figures: Mapping[str | None, Sequence[Exhibit]],
    scales: Mapping[str, Any],
) -> str:
    """The report as HTML. `exhibits` are tables under headings, and `figures` go by condition."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "allow_nan": False,
        "ensure_ascii": False,
    }
    environment.filters |= {
        "decimal": numbers.decimal,
        "percent": numbers.percent,
        "counted": numbers.count,
        "described": temperatures.describe,
        "label": temperatures.label,
        "study_name": study_name,
    }
    environment.tests |= {"known": pd.notna, "numeric": _NUMBER.fullmatch}
    answer = answer_of(tables)
    settings = study.model_dump(mode="json", exclude_none=True)
    return environment.get_template(TEMPLATE.name).render(
        study=study,
        people=people,
        answer=answer,
        gaps=gaps_of(people),
        claims=claims_of(tables, study.known_conditions),
        summaries=summarise(tables, study.known_conditions),
        explorer=explorer_data(tables, trials, people, answer.rows if answer else [])
        | {"scales": scales},
        exhibits=exhibits,
        figures=figures,
        check=_check(tables["paper_check"]),
        replies=provenance.replies_table(trials, tables["usage"]),
        cost=provenance.cost_in_words(trials, tables["usage"]),
        settings=yaml.safe_dump(settings, sort_keys=False, allow_unicode=True),
        versions=provenance.versions(),
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
    )


def _check(check: pd.DataFrame) -> dict[str, int]:
    error = (check["recomputed"] - check["published"]).abs()
    return {
        "printed": len(check),
        "recomputed": int(error.notna().sum()),
        "agree": int((error <= check["table"].map(PRINTED_TO)).sum()),
    }
