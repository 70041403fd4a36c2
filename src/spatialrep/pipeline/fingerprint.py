"""Hashes for a rule's `params`, of what Snakemake would not notice a change in.

That is an edit to an imported module, and an input that is replaced by a file with an older date.
"""

import ast
import hashlib
from functools import cache
from pathlib import Path

from spatialrep.core.text import file_hash

_DATA = (".yaml", ".jinja", ".js", ".css", ".ttf")


def fingerprint(script: Path) -> str:
    """A hash of a script, and of the library's code and data that it uses."""
    hashes = map(_hash_of_source, sorted(sources(script)))
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:16]


def contents(*paths: str | Path | None) -> str:
    """One short hash of these files' bytes. Paths that are unset or missing are passed over."""
    hashes = (file_hash(Path(path)) for path in paths if path and Path(path).is_file())
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:16]


_hash_of_source = cache(file_hash)


def sources(script: Path, package: Path = Path(__file__).parents[1]) -> set[Path]:
    """A script, the package's modules that it reaches, and the data in their folders."""
    graph = _import_graph(package)
    waiting = {
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for node in ast.walk(ast.parse(script.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    reached: set[str] = set()
    while waiting:
        reached.add(name := waiting.pop())
        # Importing a module runs each package on the way to it.
        waiting |= {name.rpartition(".")[0], *graph.get(name, ())} - reached
    return {script}.union(*(_files_of(package, name) for name in reached & graph.keys()))


@cache
def _import_graph(package: Path) -> dict[str, set[str]]:
    import grimp  # here, because jobs use only the hashes of files

    graph = grimp.build_graph(package.name, exclude_type_checking_imports=True, cache_dir=None)
    return {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}


@cache
def _files_of(package: Path, module: str) -> list[Path]:
    """A package's data is what lies in its folder, or in one below that is no package itself."""
    path = package.parent.joinpath(*module.split("."))
    if not path.is_dir():
        return [path.with_suffix(".py")]
    folders = [each for each in path.glob("[a-z]*/") if not (each / "__init__.py").exists()]
    files = [*path.iterdir(), *(file for folder in folders for file in folder.iterdir())]
    return [path / "__init__.py", *(file for file in files if file.suffix in _DATA)]
