"""Hash the code behind a script, because Snakemake does not notice edits to imported modules."""

import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
IMPORT = re.compile(r"^\s*from spatialrep([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
DATA_FILE = re.compile(r"""["']([\w./-]+\.(?:yaml|jinja|js|css))["']""")


def fingerprint(script: Path) -> str:
    """Covers the script, the library modules that it reaches, and the data files that they name."""
    hashes = sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in sources(script))
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:16]


def sources(script: Path) -> set[Path]:
    reached, waiting = set(), [script]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += _used_by(path) if path.suffix in (".py", ".jinja") else []
    return reached


@cache
def _used_by(path: Path) -> list[Path]:
    text = path.read_text(encoding="utf-8")
    candidates = [path.parent / name for name in DATA_FILE.findall(text)]
    for module, names in IMPORT.findall(text):
        base = PACKAGE.joinpath(*module.split("."))
        candidates += [
            base.with_suffix(".py"),
            *(base / f"{name}.py" for name in re.findall(r"\w+", names)),
        ]
    return [candidate for candidate in candidates if candidate.is_file()]
