"""The data dictionary, from the definitions that the tables themselves carry.

After a run of every target: python -m fewwords.audit.dictionary results > docs/tables.md
"""

import json
import pkgutil
import re
import sys
from collections import defaultdict
from importlib import import_module
from itertools import chain
from pathlib import Path

import pyarrow.parquet as pq

import fewwords
from fewwords.tables import Table, markdown_table

_HEAD = """# Tables

Every Parquet file under `results/`, generated from the definitions that the files carry. Units are
in square brackets. Color calls a stimulus `chip` and other domains call it `meaning`; a table has
only the columns that apply to it.
"""


def definitions() -> dict[str, Table]:
    """Every kind of table in the library, by description."""
    names = (found.name for found in pkgutil.walk_packages(fewwords.__path__, "fewwords."))
    named = (member for name in names for member in vars(import_module(name)).values())
    members = chain.from_iterable(one.values() if isinstance(one, dict) else [one] for one in named)
    return {member.description: member for member in members if isinstance(member, Table)}


def entry(table: Table) -> str:
    """One table's description and columns."""
    return f"{table.description}\n\n{markdown_table(['Column', 'Meaning'], table.columns.items())}"


def dictionary(results: Path) -> str:
    """The page, with each table under the names of the files in ``results`` that hold it."""
    files = defaultdict(set)
    for path in results.rglob("*.parquet"):
        if not (name := path.relative_to(results).as_posix()).startswith("demo/"):
            described = json.loads(pq.read_schema(path).metadata[b"PANDAS_ATTRS"])
            name = re.sub(
                r"(by_need|variants|sources|training|difficulties|own|trees|authorship)/[^/]+?(?=/|\.parquet)",
                r"\1/*",
                name,
            )
            files[described["description"]].add(
                re.sub("/(added|berlin_kay)/(?!tidy/lang)", "/", name)
            )
    tables = definitions()
    if absent := [description for description in tables if description not in files]:
        raise SystemExit(f"{results} has no table of these kinds: {absent}")
    titles = {", ".join(f"`{name}`" for name in sorted(files[key])): tables[key] for key in tables}
    return "\n".join(
        [_HEAD, *(f"## {title}\n\n{entry(titles[title])}" for title in sorted(titles))]
    )


if __name__ == "__main__":
    print(dictionary(Path(sys.argv[1])), end="")
