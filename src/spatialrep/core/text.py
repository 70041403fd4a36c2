"""Make outside text fit to store: in any format, as a hash, or as a file name."""

import hashlib
import json
import re


def digest(value: object) -> str:
    """The SHA-256 of a JSON value, whatever the order of its keys."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def slug(name: str) -> str:
    """The name itself if it is a plain file name; otherwise its plain part and a hash."""
    plain = re.sub(r"[^A-Za-z0-9._-]+", "-", name).strip(".-")[-60:]
    return name if plain == name else f"{plain}-{digest(name)[:8]}".lstrip(".-")


def well_formed(text: str) -> str:
    """The text with any lone surrogate replaced, as is left by a cut within an emoji."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
