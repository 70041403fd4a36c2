"""Put the whole study into one page that needs no other file and no network."""

import base64
import io
import platform
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd
import yaml
from PIL import Image

from spatialrep.report.explorer import explorer_data
from spatialrep.report.layout import Table, listing
from spatialrep.report.verdicts import summarise

PACKAGES = ("spatialrep", "snakemake", "litellm", "pandas", "numpy", "scipy", "matplotlib")
ON_SCREEN = 0.36  # of a figure's width in print, at 300 dots an inch
PROVENANCE = ["model", "temperature", "condition", "model_versions", "asked", "cost_usd"]
# Half of the last digit that the paper prints, in its tables of percentages and of distances.
PRINTED_TO = {1: 0.00005, 2: 0.0005, 3: 0.0005}


class FigureFile(NamedTuple):
    """A figure's PNG, with the condition that it shows."""

    path: Path
    condition: str
    caption: str


def render_report(
    tables: Mapping[str, pd.DataFrame],
    trials: pd.DataFrame,
    figures: Sequence[FigureFile],
    shown: Sequence[tuple[str, Table]],
    settings: Mapping[str, Any],
) -> str:
    """The report as HTML. `shown` are the tables to print, each under its title."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment.get_template("report.html.jinja").render(
        summaries=summarise(tables),
        explorer=explorer_data(tables["maps"], tables["baselines"], trials),
        tables=shown,
        figures=_figures(figures),
        check=_check(tables["paper_check"]),
        usage=listing(
            "Under Tables are the tokens and more.", _with_dates(tables["usage"], trials)
        ),
        cost=tables["usage"]["cost_usd"].sum(),
        without_cost=tables["usage"].query("source == 'api'")["requests_without_cost"].sum(),
        settings=yaml.safe_dump(dict(settings), sort_keys=False, allow_unicode=True),
        own_baselines=settings["baselines"],
        versions={"Python": platform.python_version()} | {name: version(name) for name in PACKAGES},
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        plotly=files("plotly").joinpath("package_data/plotly.min.js").read_text(encoding="utf-8"),
    )


def _with_dates(usage: pd.DataFrame, trials: pd.DataFrame) -> pd.DataFrame:
    return usage.assign(asked="")[PROVENANCE]


def _figures(figures: Sequence[FigureFile]) -> dict[str, list[dict[str, str]]]:
    """The figures as the page embeds them, by condition and then by name."""
    by_condition: dict[str, list[dict[str, str]]] = {}
    for path, condition, caption in sorted(figures, key=_place):
        image = path.read_bytes()
        by_condition.setdefault(condition, []).append(
            {
                "name": path.stem,
                "caption": caption,
                "image": base64.b64encode(image).decode(),
                "width": str(round(Image.open(io.BytesIO(image)).width * ON_SCREEN)),
            }
        )
    return by_condition


def _place(figure: FigureFile) -> tuple[object, ...]:
    return figure.path.parent.parts, not figure.path.name.startswith("fig"), figure.path.stem


def _check(check: pd.DataFrame) -> dict[str, int]:
    error = (check["recomputed"] - check["published"]).abs()
    return {
        "printed": len(check),
        "recomputed": int(error.notna().sum()),
        "agree": int((error <= check["table"].map(PRINTED_TO)).sum()),
    }
