"""Hashes for a rule's `params`, of what Snakemake would not notice a change in.

That is an edit to an imported module, and an input that is replaced by a file with an older date.
"""

import ast
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A name may have a star, for a file in each of several folders.
DATA_FILE = re.compile(r"""["']([\w./*-]+\.(?:yaml|jinja|js|css|ttf))["']""")

# Parsing only these statements is ten times as quick as parsing every file.
IMPORT = re.compile(r"^ *((?:from [\w.]+ )?import (?:\((?:#.*|[^)#])*\)|.*))", re.MULTILINE)
FOR_TYPES_ONLY = re.compile(r"^if TYPE_CHECKING:.*\n(?: +.*\n|\n)*", re.MULTILINE)


def fingerprint(script: Path, *modules: str) -> str:
    """A hash of a script, these modules, and the library's code and data that they use."""
    files = [PACKAGE.parent / f"{name.replace('.', '/')}.py" for name in modules]
    return contents(*sorted(sources(script, *files)))


def contents(*paths: str | Path | None) -> str:
    """One short hash of these files' bytes. Paths that are unset or missing are passed over."""
    hashes = (file_hash(Path(path)) for path in paths if path and Path(path).is_file())
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:16]


def file_hash(path: Path) -> str:
    """The SHA-256 of a file's bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sources(*starts: Path) -> set[Path]:
    """These files, and all of the library's that they use."""
    reached, waiting = set(), list(starts)
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += _used_by(path) if path.suffix in (".py", ".jinja") else []
    return reached


@cache
def _used_by(path: Path) -> list[Path]:
    text = path.read_text(encoding="utf-8")
    candidates: set[Path] = set()
    for name in DATA_FILE.findall(text):
        candidates.update(
            path.parent.glob(name.lstrip("/")) if "*" in name else [path.parent / name]
        )
    for folder, name in _imports(path, text) if path.suffix == ".py" else ():
        # Importing a module runs the `__init__` of each package on the way to it.
        for part in name.split("."):
            candidates |= {folder / "__init__.py", folder / f"{part}.py"}
            folder /= part
        candidates.add(folder / "__init__.py")
    return [each for each in candidates if each.is_relative_to(PACKAGE) and each.is_file()]


def _imports(path: Path, text: str) -> Iterator[tuple[Path, str]]:
    """Each dotted name that may be a module of the library, with the folder that it counts from."""
    for statement in IMPORT.findall(FOR_TYPES_ONLY.sub("", text)):
        if node := _parsed(statement):
            level, module = getattr(node, "level", 0), getattr(node, "module", None)
            for alias in node.names:
                name = f"{module}.{alias.name}" if module else alias.name
                if level or name.startswith(PACKAGE.name):
                    yield path.parents[level - 1] if level else PACKAGE.parent, name


def _parsed(statement: str) -> ast.Import | ast.ImportFrom | None:
    """None for a line of prose that only starts like an import."""
    try:
        node = ast.parse(statement).body[0]
    except SyntaxError:
        return None
    return node if isinstance(node, ast.Import | ast.ImportFrom) else None
