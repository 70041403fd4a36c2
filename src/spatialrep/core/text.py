"""Text from outside, made fit for every file format."""


def well_formed(text: str) -> str:
    """A reply cut within an emoji ends in a lone surrogate, which no table can hold."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
