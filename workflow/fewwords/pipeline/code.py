"""Which of the library's modules a step runs, read from their syntax without importing them.

Modules are named without the ``fewwords.`` prefix, so the package itself is ``""``. A package may
offer names lazily, and lists them under ``if TYPE_CHECKING:``. A module depends only on those that
it mentions.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from fewwords.pipeline.project import PACKAGE


class _Import(NamedTuple):
    """One imported name. ``import a.b`` binds the ``name`` ``a`` to ``a``, and ``loads`` a.b."""

    name: str
    bound_to: str
    loads: str
    only_for_types: bool


@cache
def file_of(module: str) -> Path | None:
    """The module's source; None if the library has no such module."""
    *parents, name = module.split(".")
    folder = PACKAGE.joinpath(*parents)
    if not folder.is_dir():
        return None
    # Not by `exists`: where file names ignore case, the class Frontier would pass for frontier.py.
    if f"{name}.py" in _names_in(folder):
        return folder / f"{name}.py"
    initializer = folder / name / "__init__.py"
    return initializer if name in ("", *_names_in(folder)) and initializer.is_file() else None


@cache
def _names_in(folder: Path) -> frozenset[str]:
    return frozenset(path.name for path in folder.iterdir())


def _is_package(module: str) -> bool:
    return (file := file_of(module)) is not None and file.stem == "__init__"


@cache
def _source(module: str) -> bytes:
    file = file_of(module)
    return file.read_bytes() if file else b""


def _statements(node: ast.AST, only_for_types: bool = False) -> Iterator[tuple[ast.AST, bool]]:
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        guarded = (
            field == "body"
            and isinstance(node, ast.If)
            and ast.unparse(node.test) in ("TYPE_CHECKING", "typing.TYPE_CHECKING")
        )
        for child in getattr(node, field, ()):
            yield child, only_for_types or guarded
            yield from _statements(child, only_for_types or guarded)


def _inside(dotted: str) -> str:
    return dotted.partition(".")[2]


@cache
def _imports(module: str) -> list[_Import]:
    """All that the module imports from the library, inside functions too."""
    package = module if _is_package(module) else module.rpartition(".")[0]
    found = []
    for node, only_for_types in _statements(ast.parse(_source(module))):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                written = "." * node.level + (node.module or "")
                parent = resolve_name(written, f"fewwords.{package}".rstrip("."))
                loads = bound_to = f"{parent}.{alias.name}"
                name = alias.asname or alias.name
            else:
                loads = alias.name
                name = alias.asname or loads.partition(".")[0]
                bound_to = loads if alias.asname else name
            if loads.partition(".")[0] == "fewwords":
                found.append(_Import(name, _inside(bound_to), _inside(loads), only_for_types))
    return found


def _needed_for(dotted: str, seen: frozenset[str] = frozenset()) -> set[str]:
    """The modules that give a dotted name. ``package.*`` is all that the package offers."""
    needed, module, parts = {""}, "", dotted.split(".")
    for place, part in enumerate(parts):
        if not _is_package(module):
            break
        for offer in _imports(module):
            origin = ".".join([offer.bound_to, *parts[place + 1 :], *["*"] * (part == "*")])
            if part in (offer.name, "*") and offer.bound_to not in seen:
                needed |= _needed_for(origin, seen | {offer.bound_to})
        module = f"{module}.{part}".lstrip(".")
        if file_of(module):
            needed.add(module)
    return needed


def _mentions(node: ast.AST, packages: dict[str, str]) -> Iterator[str]:
    """The dotted names that start from one of ``packages``, such as ``color.model``."""
    root, attributes = node, list[str]()
    while isinstance(root, ast.Attribute):
        attributes.insert(0, root.attr)
        root = root.value
    if isinstance(root, ast.Name) and root.id in packages:
        # A package that is passed around may be asked for anything.
        yield ".".join([packages[root.id], *attributes, "*"]).lstrip(".")
    for child in ast.iter_child_nodes(root):
        yield from _mentions(child, packages)


@cache
def imports_of(module: str) -> frozenset[str]:
    """The library's modules that ``module`` uses directly, with the packages that hold them."""
    imports = [one for one in _imports(module) if not one.only_for_types]
    names = [module, *(one.loads for one in imports)]
    if packages := {one.name: one.bound_to for one in imports if _is_package(one.bound_to)}:
        names += _mentions(ast.parse(_source(module)), packages)
    return frozenset().union(*map(_needed_for, names)) - {module}


def dependencies(module: str) -> set[str]:
    """``module`` and all that it imports, directly or not."""
    found, waiting = set(), {module}
    while waiting:
        found |= waiting
        waiting = {name for importer in waiting for name in imports_of(importer)} - found
    return found


@cache
def code_digest(module: str) -> str:
    """A digest of the code that a step of this module runs."""
    digest = hashlib.sha256()
    for name in sorted(dependencies(module) | dependencies("pipeline.run")):
        digest.update(_source(name))
    return digest.hexdigest()[:16]
