"""Text from outside, made fit for every file format."""


def well_formed(text: str) -> str:
    """The text with any lone surrogate replaced, as is left by a cut within an emoji."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
