"""When an answer counts as valid, and which axis it then counts for."""

from collections.abc import Sequence
from typing import Literal, get_args

from spatialrep.core.errors import InputError
from spatialrep.core.grid import AXES

Rule = Literal["strict", "first_term", "lenient"]
RULES: tuple[Rule, ...] = get_args(Rule)


def first_axis(classes: Sequence[str], rule: Rule) -> str | None:
    """The first axial class of an answer that is valid under the rule, otherwise None."""
    if rule not in RULES:
        raise InputError(f"Unknown validity rule {rule!r}; choose from {', '.join(RULES)}.")
    if rule == "strict" and "other" in classes:
        return None
    considered = classes[:1] if rule == "first_term" else classes
    return next((name for name in considered if name in AXES), None)
