"""Write and read the study's CSV tables, the same bytes for the same numbers."""

import io
from pathlib import Path
from typing import TextIO

import pandas as pd

from spatialrep.core.columns import OF_TABLES
from spatialrep.sheets.formulas import as_inert_text


def write_table(table: pd.DataFrame, path: str | Path | TextIO) -> None:
    """Write a tidy table, in which no text can pass for a formula."""
    # Processors differ in the last bits: keep ten digits, and write rounding noise as 0.
    decimals = table.select_dtypes("float").filter(regex="^(?!p_)")
    tidy = table.assign(
        **{
            name: decimals[name].mask(decimals[name].abs() < 1e-12, 0.0)
            for name in decimals.columns
        }
    )
    for name in table.select_dtypes(["object", "str"]):
        tidy[name] = table[name].map(as_inert_text)
    tidy.to_csv(path, index=False, float_format="%.10g", lineterminator="\n")


def read_table(path: str | Path | TextIO) -> pd.DataFrame:
    """Read one of the study's CSV tables. Only an empty field is missing, not "None"."""
    return pd.read_csv(path, dtype=dict(OF_TABLES), keep_default_na=False, na_values=[""])


def as_stored(table: pd.DataFrame) -> pd.DataFrame:
    """The table as it would be read back, so that a result does not depend on being written."""
    write_table(table, text := io.StringIO())
    text.seek(0)
    return read_table(text)
