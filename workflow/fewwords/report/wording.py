"""Values as readers see them."""

import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

_MOST_LISTED = 12


def cell(value: Any, digits: int = 3) -> str:
    """Any value of a table. A dash stands for none."""
    if pd.isna(value):
        return "–"
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_float(value):
        return f"{value:z,.{digits}f}"
    return f"{value:,}" if pd.api.types.is_integer(value) else str(value)


def percent(share: float) -> str:
    """A share, which rounding never turns into all or none."""
    if 0.995 <= share < 1:
        return "over 99%"
    if 0 < share <= 0.005:
        return "under 1%"
    return "–" if pd.isna(share) else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    """As in "1 language" and "2 languages"."""
    return f"{count:,} {noun}{'s' * int(count != 1)}"


def listed(names: Iterable[str]) -> str:
    """As in "a, b and c". A long list ends with the number of the rest."""
    shown = list(names)
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED - 1 :] = [f"{len(shown) - _MOST_LISTED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def paragraphs(markdown: str) -> list[str]:
    """The plain paragraphs of one of our Markdown files, without its title."""
    blocks = (block.strip() for block in markdown.split("\n\n"))
    return [re.sub(r"\\(.)", r"\1", block) for block in blocks if block[:1] not in "#*"]


def references(bibtex: str) -> list[dict[str, str]]:
    """The fields of each entry of a study's BibTeX, which has one field on a line."""
    entries = (re.findall(r"^\s*(\w+) = \{(.*)\},?$", text, re.M) for text in bibtex.split("\n@"))
    return [
        {name: re.sub("[{}]", "", value).replace("--", "–") for name, value in fields}
        for fields in entries
        if fields
    ]
