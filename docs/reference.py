"""Write the reference of the public names from their docstrings: python docs/reference.py"""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import fewwords

PAGE = Path(__file__).with_suffix(".md")
_HEAD = """# Reference

Every public name, from its docstring. [Python](python.md) explains how they fit together. After
changing a docstring, run `python docs/reference.py` to renew this page.
"""
_SECTIONS = {
    "fewwords.naming": "Models, naming data and statistics",
    "fewwords.color": "Color",
    "fewwords.plot": "Pictures",
    "fewwords.core.multivariate": "The multivariate bottleneck",
    "fewwords": "Arrays",
}
# For the library's own analyses, and free to change.
_INTERNAL = {"adopt", "from_tidy", "only", "over", "restricted", "rotations", "rows_of", "stimuli"}


def _public() -> Iterator[tuple[str, Any]]:
    for name in fewwords.__all__:
        if inspect.ismodule(found := getattr(fewwords, name)):
            yield from ((f"{name}.{inner}", getattr(found, inner)) for inner in found.__all__)
        else:
            yield name, found


def _call(name: str, function: Any) -> str:
    if not callable(function) or (inspect.isclass(function) and issubclass(function, Exception)):
        return name
    given = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    plain = [one.replace(annotation=inspect.Parameter.empty) for one in given]
    return f"{name}{inspect.Signature(plain)}"


def _markdown(docstring: str) -> Iterator[str]:
    for block in re.sub(r":\w+:`([^`]+)`", r"`\1`", docstring).replace("``", "`").split("\n\n"):
        heading, _, body = block.partition("\n")
        if block.startswith(">>>"):
            yield f"```text\n{block}\n```"
        elif heading in ("Args:", "Raises:", "Warns:"):
            items = re.split(r"^    (?=\w)", body, flags=re.M)[1:]
            parts = (" ".join(item.split()).partition(": ") for item in items)
            verb = "" if heading == "Args:" else f"{heading[:-1]} "
            yield "\n".join(f"- {verb}`{name}`: {text}" for name, _, text in parts)
        else:
            yield " ".join(block.split())


def _entry(name: str, found: Any) -> Iterator[str]:
    # A dataclass is a result: it is returned, and not called.
    yield f"### `{name if hasattr(found, '__dataclass_fields__') else _call(name, found)}`"
    yield from _markdown(inspect.getdoc(found) or "")
    for inner, member in vars(found).items() if inspect.isclass(found) else ():
        attribute = isinstance(member, property | cached_property)
        if inner[0] != "_" and inner not in _INTERNAL and (attribute or inspect.isroutine(member)):
            called = None if attribute else getattr(found, inner)
            yield f"#### `{_call(f'{name}.{inner}', called)}`"
            yield from _markdown(inspect.getdoc(called or member) or "")


def reference() -> str:
    """The page."""
    sections: dict[str, list[str]] = {title: [] for title in _SECTIONS.values()}
    for name, found in _public():
        home = next(prefix for prefix in _SECTIONS if found.__module__.startswith(prefix))
        sections[_SECTIONS[home]] += filter(None, _entry(name, found))
    blocks = (block for title, own in sections.items() for block in (f"## {title}", *own))
    return _HEAD + "\n" + "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
