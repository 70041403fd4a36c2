"""The design behind each row of a file: its condition, paraphrase, layout, scale and language.

What a row states counts first, then what its condition defines. The rest is assumed to be as in the
paper, unless the file contradicts that.
"""

import re
from collections.abc import Mapping

import pandas as pd

from spatialrep.config.conditions import PAPER, Condition
from spatialrep.config.stated_scales import scales_in
from spatialrep.core.layout import PAPER_LAYOUT, Layout, read_layout
from spatialrep.core.rating_scale import SCALE
from spatialrep.sheets.sheet import Sheet, folded, optional_number, optional_text
from spatialrep.sources.wording_columns import condition_names_in, paraphrases_in

SCALE_COLUMNS = ["scale_lowest", "scale_highest"]
_ASSUMED = {
    "grid_size": PAPER_LAYOUT.size,
    "scale_lowest": SCALE.worst,
    "scale_highest": SCALE.best,
}
_LANGUAGES = {"english": "en", "spanish": "es", "chinese": "zh", "en": "en", "es": "es", "zh": "zh"}
_SMALLEST_GRID = 3
_LONGEST_PROMPT = 5000  # characters that are searched, from its end


def designs_in(
    sheet: Sheet, trials: pd.DataFrame, conditions: Mapping[str, Condition], *, is_coded: bool
) -> pd.DataFrame:
    """The columns of the design, for a sheet whose `task`, `x` and `y` are in `trials`."""
    named = condition_names_in(sheet, conditions, is_coded=is_coded)
    names = named.replace("", PAPER)
    defined = _defined_for(names, conditions)
    by_condition = defined[list(_ASSUMED)].astype(float)
    by_row = pd.DataFrame(
        {
            "grid_size": sheet.series("grid_size", _grid_size),
            "scale_lowest": sheet.series("scale_lowest", _end_of_scale),
            "scale_highest": sheet.series("scale_highest", _end_of_scale),
        }
    ).astype(float)
    if is_coded:
        _check_was_coded_as_defined(sheet, by_row, by_condition)
    else:
        # A row that names no condition may have any grid.
        _check_grid_sizes(sheet, by_row["grid_size"].where(named != ""), by_condition["grid_size"])

    stated = by_row.fillna(by_condition)
    designs = stated.fillna(_ASSUMED).astype(int)
    designs = designs.assign(
        condition=names,
        paraphrase=paraphrases_in(sheet, within=[names, trials["task"]]),
        language=sheet.series("language", _language).fillna(defined["language"]).fillna("en"),
        scale_is_assumed=stated[SCALE_COLUMNS].isna().all(axis="columns"),
        grid_is_assumed=stated["grid_size"].isna(),
    )
    designs["layout"] = _layouts(sheet, designs, conditions)
    _check_fit_together(sheet, designs.join(trials[["x", "y"]]), by_row["grid_size"].isna())
    _check_prompts(sheet, designs[designs["scale_is_assumed"] & (trials["task"] == "rating")])
    return designs


def _layouts(sheet: Sheet, designs: pd.DataFrame, conditions: Mapping[str, Condition]) -> pd.Series:
    """Each row's layout as text. Rows that say the same are worked out once."""
    stated = sheet.series("layout", lambda text: optional_text(text).strip())
    rows = designs[["condition", "grid_size"]].assign(stated=stated)
    distinct = rows.drop_duplicates()
    texts = []
    for row, name, size, text in distinct.itertuples():
        defined = conditions[name].geometry if name in conditions else None
        text_of_condition = defined.text if defined else ""
        try:
            layout = read_layout(size, text or text_of_condition or "")
        except ValueError as error:
            raise sheet.mistake(row, f"with its `grid_size` and `layout`, {error}") from None
        if text and defined and not layout.is_like(defined):
            raise sheet.mistake(
                row, f"`layout` is not that of the condition `{name}`. Name another condition"
            )
        texts.append(layout.text)
    distinct = distinct.assign(layout=pd.array(texts, "str"))
    return rows.merge(distinct, how="left")["layout"].set_axis(rows.index)


def _defined_for(names: pd.Series, conditions: Mapping[str, Condition]) -> pd.DataFrame:
    """For each row, what its condition defines. That is missing if the condition is unknown."""
    by_name = {}
    for name in set(names).intersection(conditions):
        condition = conditions[name]
        worst, best = condition.scale if condition.states_scale else (None, None)
        by_name[name] = [condition.grid_size, worst, best, condition.language]
    definitions = pd.DataFrame.from_dict(
        by_name, orient="index", columns=["grid_size", *SCALE_COLUMNS, "language"], dtype=object
    )
    return definitions.reindex(names).set_axis(names.index)


def _check_grid_sizes(sheet: Sheet, by_row: pd.Series, by_condition: pd.Series) -> None:
    differs = by_row.notna() & by_condition.notna() & (by_row != by_condition)
    if differs.any():
        row = by_row.index[differs][0]
        raise sheet.mistake(
            row,
            f"`grid_size` is {by_row[row]:.0f}, but {by_condition[row]:.0f} in this row's "
            "`condition`. Name another condition",
        )


def _check_was_coded_as_defined(
    sheet: Sheet, by_row: pd.DataFrame, by_condition: pd.DataFrame
) -> None:
    """Coding leaves a column empty where it had to assume the paper's value."""
    for column, assumed in _ASSUMED.items():
        if column not in sheet.cells:
            continue
        is_not_the_papers = by_condition[column].notna() & (by_condition[column] != assumed)
        was_wrongly_assumed = by_row[column].isna() & is_not_the_papers
        if was_wrongly_assumed.any():
            raise sheet.mistake(
                was_wrongly_assumed.idxmax(),
                f"this was coded without the `{column}` of its condition. Give `code` the same "
                "`study` and `configfile`",
            )


def _check_fit_together(sheet: Sheet, designs: pd.DataFrame, lacks_size: pd.Series) -> None:
    has_equal_ends = designs["scale_lowest"] == designs["scale_highest"]
    if has_equal_ends.any():
        cause = "`scale_lowest` and `scale_highest` are the same"
        raise sheet.mistake(has_equal_ends.idxmax(), cause)
    for name, rows in designs.groupby("condition"):
        sizes = rows["grid_size"].drop_duplicates()
        if len(sizes) > 1:
            raise sheet.mistake(
                sizes.index[1],
                f"the condition `{name}` has grids of two sizes; name two conditions",
            )
        layouts = rows["layout"].drop_duplicates()
        if len(layouts) > 1:
            raise sheet.mistake(
                layouts.index[1], f"the condition `{name}` has two layouts; name two conditions"
            )
        # Any larger grid has the cell of the paper's reference, and is refused for that.
        is_small = set(zip(rows["x"], rows["y"], strict=True)) == set(Layout(_SMALLEST_GRID).cells)
        if is_small and sizes.iloc[0] != _SMALLEST_GRID and lacks_size[rows.index].all():
            raise sheet.mistake(
                rows.index[0],
                f"the cells are those of a 3×3 grid, but the condition `{name}` would be scored on "
                f"one of size {sizes.iloc[0]}. Add a column `grid_size`, or define the condition",
            )


def _check_prompts(sheet: Sheet, assumed: pd.DataFrame) -> None:
    """The first prompt of each wording shows whether it asked for another scale."""
    firsts = assumed.drop_duplicates(["condition", "paraphrase"])
    prompts = Sheet(sheet.path, sheet.cells.loc[firsts.index]).column("prompt", folded)
    for row, size, prompt in zip(firsts.index, firsts["grid_size"], prompts, strict=True):
        scales = scales_in(prompt[-_LONGEST_PROMPT:], size, is_question=False)
        if others := [scale for scale in scales if scale != SCALE]:
            raise sheet.mistake(
                row,
                f"the `prompt` seems to ask for ratings from {others[0]}, but they would be read "
                f"on {SCALE}. State the scale in the columns `scale_lowest` and `scale_highest`",
            )


def _grid_size(text: str) -> int | None:
    size = optional_number(text)
    if size is not None and not _SMALLEST_GRID <= size <= 25:
        raise ValueError(f"{size} is not from {_SMALLEST_GRID} to 25")
    return size


def _end_of_scale(text: str) -> int | None:
    end = optional_number(text)
    if end is not None and not 0 <= end <= 100:
        raise ValueError(f"{end} is not from 0 to 100")
    return end


def _language(text: str) -> str | None:
    """The tag of a known language: "Spanish" and "es-MX" give "es".

    Any other value may be a participant's own language. The coder doubts foreign replies.
    """
    return _LANGUAGES.get(re.split("[-_]", folded(text))[0])
