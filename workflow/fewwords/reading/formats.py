"""Opening a text, Parquet or workbook file as a sheet."""

import io
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.sheet import NoTableError, Sheet, flat
from fewwords.reading.text import decoded

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITERS = [",", ";", "\t", "|"]

T = TypeVar("T")


def read_sheet(
    path: Path | pd.DataFrame, parse: Callable[[Sheet], T], sheet_name: str | None = None
) -> T:
    """Parse a text, Parquet or workbook file. Of several sheets, exactly one must make sense."""
    if isinstance(path, pd.DataFrame):
        return parse(_frame(path))
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
        if path.suffix.lower() in WORKBOOKS:
            sheets = _workbook(path, sheet_name)
        else:
            sheets = [_parquet(path) if path.suffix.lower() == ".parquet" else _text(path)]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None

    parsed, tableless = {}, []
    for sheet in (sheet for sheet in sheets if not sheet.cells.empty):
        # A sheet without the table is a cover or notes. A table with a fault is never passed over.
        try:
            parsed[sheet.source] = parse(sheet)
        except NoTableError as error:
            tableless.append(error)
    if len(parsed) > 1:
        raise InputError(f"{path}: several sheets hold data ({'; '.join(parsed)}); name the sheet")
    if not parsed:
        raise tableless[0] if tableless else InputError(f"{path}: the file is empty")
    return next(iter(parsed.values()))


def _frame(frame: pd.DataFrame) -> Sheet:
    if frame.index.names != [None] or not frame.index.equals(pd.RangeIndex(len(frame))):
        frame = frame.reset_index(names=[name or "" for name in frame.index.names])
    cells = frame.astype(object).map(_written).where(frame.notna(), "").to_numpy()
    return Sheet.of("data", pd.DataFrame([list(map(_written, frame.columns)), *cells]))


def _written(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_size(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{path}: {rows:,} × {columns:,} cells are over the limit of {MAX_CELLS:,}"
        )


def _text(path: Path) -> Sheet:
    # In two steps, so that the text and its lines are freed before the cells are cleaned.
    return Sheet.of(str(path), *_delimited(path))


def _delimited(path: Path) -> tuple[pd.DataFrame, str]:
    from clevercsv import Detector

    text = io.StringIO(decoded(path.read_bytes()), newline=None).read()
    if "\0" in text:
        raise InputError(f"{path}: this is not a text table; save it as CSV in UTF-8, or as .xlsx")
    lines = text.split("\n")
    sample = "\n".join(islice(filter(str.strip, lines), 60))
    if not sample:
        return pd.DataFrame(), ""
    dialect = Detector().detect(sample, delimiters=_DELIMITERS)
    delimiter = dialect.delimiter if dialect and dialect.delimiter in _DELIMITERS else ","
    width = max(line.count(delimiter) for line in lines) + 1
    _check_size(path, len(lines), width)
    try:
        grid = pd.read_csv(
            io.StringIO(text),
            sep=delimiter,
            names=range(width),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise InputError(f"{path}: a quotation mark is not closed ({str(error).strip()})") from None
    if len(grid) < len(lines) - 1:
        # A cell spans lines. If those look like rows, a stray quotation mark has swallowed them.
        rows = rf"\n[^\n]*{re.escape(delimiter)}[^\n]*\n|\n[^\n]*{re.escape(delimiter)}$"
        for row in np.argwhere(flat(grid).str.contains(rows).to_numpy())[:1, 0] % len(grid):
            raise InputError(f"{path}, row {row + 1}: a quotation mark is not closed on its line")
    return grid.set_axis(grid.index + 1), delimiter


def _parquet(path: Path) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(path)
        _check_size(path, file.metadata.num_rows, file.metadata.num_columns)
        table = file.read()
        # pandas keeps an index of evenly rising numbers, as chips are, in the metadata alone.
        for index in (table.schema.pandas_metadata or {}).get("index_columns", []):
            if isinstance(index, dict) and index["name"]:
                numbers = np.arange(index["start"], index["stop"], index["step"])
                table = table.add_column(0, index["name"], pa.array(numbers))
        columns = dict(enumerate(map(_parquet_text, table.column_names, table.columns)))
    except pa.ArrowException as error:
        raise InputError(f"{path}: not a Parquet file of plain columns ({error})") from None
    return Sheet.of(str(path), pd.DataFrame(columns))


def _parquet_text(name: str, column: Any) -> pd.Series:
    """A column under its name. Arrow writes 1.0 as 1, and keeps every digit of other numbers."""
    import pyarrow as pa
    import pyarrow.compute as pc

    text = pc.if_else(pc.is_null(column, nan_is_null=True), "", column.cast(pa.string()))
    header = "" if name.startswith("__index_level_") else name
    return pa.chunked_array([[header], *text.chunks]).to_pandas()


def _workbook(path: Path, sheet_name: str | None) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            if sheet_name not in (None, *book.sheet_names):
                raise InputError(f"{path}: no sheet {sheet_name!r} among {book.sheet_names}")
            sheets = []
            for name in book.sheet_names if sheet_name is None else [sheet_name]:
                page = book.get_sheet_by_name(name, load_merged_cells=False)
                _check_size(path, page.total_height, page.total_width)
                rows = [list(map(_written, row)) for row in page.to_python(skip_empty_area=False)]
                grid = pd.DataFrame(rows, index=range(1, len(rows) + 1))
                sheets.append(Sheet.of(f"{path}, sheet {name!r}", grid))
            return sheets
    except CalamineError as error:
        raise InputError(f"{path}: not a readable workbook ({error})") from None
