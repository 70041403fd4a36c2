"""How a temperature is written. `None`, or NaN in a table, is the provider's default."""

import math

DEFAULT = "default"
PATTERN = rf"[0-9.e+-]+|{DEFAULT}"


def label(temperature: float | None) -> str:
    """The one spelling used in file names, so that 0 and 0.0 are the same file."""
    if temperature is None or math.isnan(temperature):
        return DEFAULT
    return f"{temperature + 0.0:.12g}"


def parse(text: str) -> float | None:
    return None if text == DEFAULT else float(text)


def describe(temperature: float | None) -> str:
    text = label(temperature)
    return "the provider's default temperature" if text == DEFAULT else f"temperature {text}"
