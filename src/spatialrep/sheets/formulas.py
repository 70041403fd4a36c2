"""Text that a spreadsheet would run as a formula when it opens a CSV file."""

import re

_FORMULA = re.compile(r"\s*(?![+-][\d.,]*\s*$)[=+@-]")


def looks_like_formula(cell: object) -> bool:
    """Whether a cell is text that starts with =, +, - or @, and is not just a signed number."""
    return isinstance(cell, str) and _FORMULA.match(cell) is not None


def as_inert_text(cell: object) -> object:
    """A cell made safe for a CSV file: text that looks like a formula gets a leading '."""
    if not isinstance(cell, str):
        return cell
    # Python's CSV writer may leave a bare carriage return unquoted, where it would start a row.
    text = cell.replace("\r", " ")
    return f"'{text}" if looks_like_formula(text) else text
