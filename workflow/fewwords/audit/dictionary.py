"""The data dictionary, from the definitions that the tables themselves carry.

    python -m fewwords.audit.dictionary results > docs/tables.md

The folder needs a table of every kind: a run of every target, with added languages and domains
that use every analysis. The command names the kinds that it lacks.
"""

import pkgutil
import re
import sys
from importlib import import_module
from itertools import chain
from pathlib import Path

import pyarrow.parquet as pq

import fewwords
from fewwords.pipeline.studies import studies
from fewwords.tables import Table, markdown_table

_HEAD = """# Tables

Every Parquet file under `results/`, generated from the definitions that the files carry. Units are
in square brackets. Color calls a stimulus `chip` and other domains call it `meaning`; a table has
only the columns that apply to it. `DOMAIN` stands for any domain of your own.
"""
# Folders whose members differ only in a wildcard.
_MANY = "by_need|variants|sources|training|difficulties|own|trees|authorship|cost_grid_parts"


def definitions() -> list[Table]:
    """Every kind of table in the library."""
    names = (found.name for found in pkgutil.walk_packages(fewwords.__path__, "fewwords."))
    named = (member for name in names for member in vars(import_module(name)).values())
    members = chain.from_iterable(one.values() if isinstance(one, dict) else [one] for one in named)
    return list(dict.fromkeys(member for member in members if isinstance(member, Table)))


def entry(table: Table) -> str:
    """One table's description and columns."""
    return f"{table.description}\n\n{markdown_table(['Column', 'Meaning'], table.columns.items())}"


def dictionary(results: Path) -> str:
    """The page, with each table under the names of the files in ``results`` that hold it."""
    tables = sorted(definitions(), key=lambda table: len(table.columns))
    files: dict[Table, set[str]] = {table: set() for table in tables}
    for path in results.rglob("*.parquet"):
        if not (name := path.relative_to(results).as_posix()).startswith("demo/"):
            carried = pq.read_schema(path).pandas_metadata["attributes"]
            table = next(
                table
                for table in tables
                if table.description == carried["description"]
                and carried["columns"].items() <= table.columns.items()
            )
            name = re.sub(rf"({_MANY})/[^/]+?(?=/|\.parquet)", r"\1/*", name)
            name = re.sub("/(added|berlin_kay)/(?!tidy/lang)", "/", name)
            name = re.sub(rf"^(?!({'|'.join(studies())}|sources)/)[^/]+/", "DOMAIN/", name)
            files[table].add(name.replace("berlin_kay", "added"))
    if absent := [table.description for table in tables if not files[table]]:
        raise SystemExit(f"{results} has no table of these kinds: {absent}")
    titles = {table: ", ".join(f"`{name}`" for name in sorted(files[table])) for table in tables}
    ordered = sorted(tables, key=titles.__getitem__)
    return "\n".join([_HEAD, *(f"## {titles[table]}\n\n{entry(table)}" for table in ordered)])


if __name__ == "__main__":
    print(dictionary(Path(sys.argv[1])), end="")
