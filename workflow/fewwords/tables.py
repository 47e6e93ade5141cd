"""Result tables: Parquet files that say what their columns mean and how they were made."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from fewwords.errors import InputError
from fewwords.files import replacing


class Table:
    """A kind of result table: what a row is, and each column's meaning with its [unit].

    Calling it on a frame orders the columns and attaches their definitions, which
    ``pd.read_parquet(path).attrs`` gives back, with any ``methods`` that the frame carried. A frame
    may lack columns, but not add any.
    """

    def __init__(self, description: str, /, **columns: str) -> None:
        self.description = description
        self.columns = columns
        self.distribution: dict[str, Any] = {}

    def summing_to_one(self, column: str, *, within: Iterable[str]) -> Self:
        """Declare, for the audit, that ``column`` sums to one for each value of ``within``."""
        self.distribution = {"column": column, "within": list(within)}
        return self

    def __call__(self, content: pd.DataFrame | Mapping[str, Any]) -> pd.DataFrame:
        frame = pd.DataFrame(content, copy=False)
        if undefined := set(frame.columns) - set(self.columns):
            raise KeyError(f"columns without a definition: {sorted(undefined)}")
        columns = {name: text for name, text in self.columns.items() if name in frame}
        frame = frame[list(columns)].reset_index(drop=True)
        frame.attrs = {"description": self.description, "columns": columns}
        if self.distribution:
            frame.attrs["distribution"] = self.distribution
        if isinstance(content, pd.DataFrame) and "methods" in content.attrs:
            frame.attrs["methods"] = content.attrs["methods"]
        return frame


def write_table(frame: pd.DataFrame, path: Path, provenance: Mapping[str, Any]) -> None:
    """Write a frame that a :class:`Table` has described."""
    if "columns" not in frame.attrs:
        raise TypeError(f"the table for {path} was not passed through a Table")
    frame.attrs["provenance"] = dict(provenance)
    table = pa.Table.from_pandas(frame, preserve_index=False)
    # Measured values rarely repeat, so a dictionary for them only costs time.
    repeating = [name for name in frame.columns if name != "probability"]
    with replacing(path) as draft:
        pq.write_table(table, draft, compression="zstd", use_dictionary=repeating)


def read_table(path: Path) -> pd.DataFrame:
    """A result table, without its description: pandas would copy that in every operation."""
    try:
        frame: pd.DataFrame = pq.ParquetFile(path).read(use_threads=False).to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"cannot read {path} ({error}); delete it and run again") from None
    frame.attrs = {}
    return frame


def as_markdown(text: str) -> str:
    """Users' text on one line, escaped so that it shows as typed."""
    return re.sub(r"([\\`*_\[\]<|$&~])", r"\\\1", " ".join(text.split()))


def markdown_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A Markdown table whose cells show as typed."""

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(as_markdown, cells))} |\n"

    header = list(header)
    return line(header) + "|---" * len(header) + "|\n" + "".join(map(line, rows))


def attributes_of(path: Path) -> dict[str, Any]:
    """What a result table says of itself, without reading its rows."""
    try:
        return dict(pq.read_schema(path).pandas_metadata["attributes"])
    except (pa.ArrowException, OSError, KeyError, TypeError) as error:
        raise InputError(f"cannot read {path} ({error}); delete it and run again") from None


def settings_behind(path: Path) -> dict[str, Any]:
    """The settings of the step that wrote a result table."""
    return attributes_of(path)["provenance"]["settings"]
