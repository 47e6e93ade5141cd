"""Any table file as a grid of clean text cells, with the row numbers that its author sees."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.text import decoded

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITERS = [",", ";", "\t", "|"]
_INVISIBLE = "[\u200b\u200e\u200f\ufeff]"
_GROUPED = r"[1-9]\d{0,2},\d{3}"

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Sheet:
    """Cells without outer spaces, in composed Unicode, and without empty rows or columns."""

    source: str
    cells: pd.DataFrame

    @classmethod
    def of(cls, source: str, grid: pd.DataFrame) -> Self:
        """Clean a grid of text whose index holds the row numbers."""
        if grid.empty:
            return cls(source, grid)
        # Column by column would be slow for wide tables, and most cells repeat.
        codes, distinct = pd.factorize(_flat(grid).fillna(""))
        clean = distinct.str.replace(_INVISIBLE, "", regex=True).str.normalize("NFC")
        clean = clean.str.replace("[\\s\u00a0\u2007\u202f]+", " ", regex=True).str.strip()
        codes = codes.reshape(grid.shape[::-1])
        filled = np.asarray(clean != "")[codes]
        rows, columns = filled.any(axis=0), filled.any(axis=1)
        cells = {
            place: clean.array.take(column[rows]) for place, column in enumerate(codes[columns])
        }
        return cls(source, pd.DataFrame(cells, index=grid.index[np.flatnonzero(rows)]))

    def error(self, cause: str, row: object = None) -> InputError:
        """An error that names the file, the row and the cause."""
        return InputError(f"{self.source}{'' if row is None else f', row {row}'}: {cause}")

    def stray(self, column: int, header_row: int) -> InputError:
        """The error for a column that has cells but no header."""
        cells = self.cells.loc[header_row:, column]
        cells = cells[cells != ""]
        cause = "is under no header; a cell that holds the separator needs quotation marks"
        return self.error(f"{cells.iloc[0]!r} {cause}", cells.index[0])

    def numbers(self, cells: pd.DataFrame, blank: float | None = None) -> np.ndarray:
        """These cells as numbers. Empty ones are ``blank``, or an error without it."""
        values = to_numbers(cells)
        if (position := _ambiguous_comma(cells)) is not None:
            cause = "could have a decimal comma or a thousands separator; write it without one"
            raise self.error(f"{cells.iat[position]!r} {cause}", cells.index[position[0]])
        if blank is not None:
            values[(cells == "").to_numpy()] = blank
        for row, column in np.argwhere(~np.isfinite(values))[:1]:
            text = str(cells.iat[row, column])
            what = f"{text!r} is not a number" if text else "a number is missing"
            raise self.error(f"{what}, under {cells.columns[column]!r}", cells.index[row])
        return values

    def weights(self, cells: pd.DataFrame, blank: float | None = 0) -> np.ndarray:
        """These cells as counts or probabilities."""
        values = self.numbers(cells, blank)
        for row, column in np.argwhere(values < 0)[:1]:
            cause = f"{cells.iat[row, column]!s} is negative, under {cells.columns[column]!r}"
            raise self.error(cause, cells.index[row])
        return values


def _flat(cells: pd.DataFrame) -> pd.Series:
    return pd.concat([column for _, column in cells.items()], ignore_index=True)


def to_numbers(cells: pd.DataFrame) -> np.ndarray:
    """Cells as numbers, with decimal points or commas and percent signs; NaN if they are not."""
    codes, distinct = pd.factorize(_flat(cells))
    text = distinct.str.removesuffix("%").str.strip().str.replace(",", ".").str.replace("−", "-")
    valid = np.asarray(text.str.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"))
    values = np.full(len(text), np.nan)
    values[valid] = text[valid].astype("float64[pyarrow]").to_numpy(float)
    values[np.asarray(distinct.str.endswith("%"))] /= 100
    return values[codes].reshape(cells.shape[::-1]).T.copy()


def _ambiguous_comma(cells: pd.DataFrame) -> tuple[int, int] | None:
    """Where 1,234 stands, unless another cell such as 0,5 shows that commas are decimal."""
    flat = _flat(cells)
    commas = flat[flat.str.contains(",", regex=False)]
    if len(commas) and commas.str.fullmatch(_GROUPED).all():
        column, row = divmod(int(commas.index[0]), len(cells))
        return row, column
    return None


def read_sheet(path: Path, parse: Callable[[Sheet], T], sheet_name: str | None = None) -> T:
    """Parse a text, Parquet or workbook file. Of several sheets, exactly one must make sense."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
        if path.suffix.lower() in WORKBOOKS:
            sheets = _workbook(path, sheet_name)
        else:
            reader = _parquet if path.suffix.lower() == ".parquet" else _text
            sheets = [Sheet.of(str(path), reader(path))]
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


class NoTableError(InputError):
    """A sheet holds nothing like the table that was looked for."""


def _check_size(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{path}: {rows:,} × {columns:,} cells are over the limit of {MAX_CELLS:,}"
        )


def _text(path: Path) -> pd.DataFrame:
    from clevercsv import Detector

    text = io.StringIO(decoded(path.read_bytes()), newline=None).read()
    if "\0" in text:
        raise InputError(f"{path}: this is not a text table; save it as CSV in UTF-8, or as .xlsx")
    lines = text.split("\n")
    sample = "\n".join(islice(filter(str.strip, lines), 60))
    if not sample:
        return pd.DataFrame()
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
        for row in np.argwhere(_flat(grid).str.contains(rows).to_numpy())[:1, 0] % len(grid):
            raise InputError(f"{path}, row {row + 1}: a quotation mark is not closed on its line")
    return grid.set_axis(grid.index + 1)


def _parquet(path: Path) -> pd.DataFrame:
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
    return pd.DataFrame(columns)


def _parquet_text(name: str, column: Any) -> pd.Series:
    """A column under its name. Arrow writes 1.0 as 1, and keeps every digit of other numbers."""
    import pyarrow as pa
    import pyarrow.compute as pc

    text = pc.if_else(pc.is_null(column, nan_is_null=True), "", column.cast(pa.string()))
    header = "" if name.startswith("__index_level_") else name
    return pa.chunked_array([[header], *text.chunks]).to_pandas()


def _workbook(path: Path, sheet_name: str | None) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    def written(value: object) -> str:
        return str(int(value) if isinstance(value, float) and value.is_integer() else value)

    try:
        with CalamineWorkbook.from_path(path) as book:
            if sheet_name not in (None, *book.sheet_names):
                raise InputError(f"{path}: no sheet {sheet_name!r} among {book.sheet_names}")
            sheets = []
            for name in book.sheet_names if sheet_name is None else [sheet_name]:
                page = book.get_sheet_by_name(name, load_merged_cells=False)
                _check_size(path, page.total_height, page.total_width)
                rows = [list(map(written, row)) for row in page.to_python(skip_empty_area=False)]
                grid = pd.DataFrame(rows, index=range(1, len(rows) + 1))
                sheets.append(Sheet.of(f"{path}, sheet {name!r}", grid))
            return sheets
    except CalamineError as error:
        raise InputError(f"{path}: not a readable workbook ({error})") from None
