"""Opening a text file, a workbook, a Parquet file or a data frame as a sheet."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from fewwords.errors import InputError
from fewwords.reading.opendocument import merged_ranges
from fewwords.reading.questions import AmbiguityError, Answer, listed
from fewwords.reading.sheet import Block, NoTableError, Sheet, block_of, check_size, written

MAX_BYTES = 500_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# What messages, and a language without a name, call a data frame.
FRAME_NAME = "data"

Source = Path | pd.DataFrame
T = TypeVar("T")


def read_sheet(
    source: Source,
    parse: Callable[[Sheet], T],
    sheet_name: str | None = None,
    encoding: str | None = None,
) -> T:
    """Parse a table. Of a workbook's sheets, exactly one must hold one."""
    name = FRAME_NAME if isinstance(source, pd.DataFrame) else source
    parsed, tableless = {}, []
    for title, sheet in _sheets(source, sheet_name, encoding).items():
        # A sheet without the table is a cover or notes. A table with a fault is never passed over.
        try:
            if len(sheet):
                parsed[title] = parse(sheet)
        except NoTableError as error:
            tableless.append(error)
    if len(parsed) > 1:
        answers = [Answer("sheet", title, "to read that one") for title in parsed]
        raise AmbiguityError(f"{name}: several sheets hold data", answers)
    if not parsed:
        raise tableless[0] if tableless else InputError(f"{name}: the table is empty")
    return next(iter(parsed.values()))


def _sheets(source: Source, sheet_name: str | None, encoding: str | None) -> dict[str, Sheet]:
    if isinstance(source, pd.DataFrame):
        return {"": _frame(FRAME_NAME, source)}
    source = source.expanduser()
    try:
        if source.stat().st_size > MAX_BYTES:
            raise InputError(f"{source}: the file is over the limit of {MAX_BYTES // 10**6} MB")
        if source.suffix.lower() in WORKBOOKS:
            return _workbook(source, sheet_name)
        if source.suffix.lower() == ".parquet":
            return {"": _parquet(source)}

        from fewwords.reading.delimited import read_delimited

        return {"": read_delimited(source, encoding)}
    except OSError as error:
        raise InputError(f"{source}: {error.strerror or error}") from None


def _frame(name: str, frame: pd.DataFrame) -> Sheet:
    """The header is row 0. An index is a first column, unless it only counts the rows from 0."""
    check_size(name, *frame.shape)
    if frame.columns.nlevels > 1:
        raise InputError(f"{name}: the columns have several levels of names; keep one")
    columns = list(frame.items())
    only_counts = frame.index.names == [None] and frame.index.equals(pd.RangeIndex(len(frame)))
    # A table of fractions alone has no other place for its labels.
    if not only_counts or all(pd.api.types.is_float_dtype(column) for _, column in columns):
        columns[:0] = [
            ("" if header is None else header, pd.Series(frame.index.get_level_values(level)))
            for level, header in enumerate(frame.index.names)
        ]
    blocks = [_under_its_header(header, column) for header, column in columns]
    return Sheet.of(name, blocks, axis=1, first_row=0, marks_gaps=True)


def _under_its_header(header: object, column: pd.Series) -> Block:
    if pd.api.types.is_object_dtype(column):
        column = column.map(written, na_action="ignore")
    codes, values = pd.factorize(column)
    if pd.api.types.is_float_dtype(values):
        # Arrow writes 1.0 as 1, and keeps every digit of other numbers.
        texts = pd.Index(pa.array(values).cast(pa.string()), dtype=str)
    else:
        texts = pd.Index([written(value) for value in values], dtype=str)
    # A missing value has the code -1, which becomes that of the empty text.
    codes = np.concatenate([[0], codes + 2]).astype(np.min_scalar_type(len(texts) + 2))
    return codes[:, None], pd.Index([written(header), ""], dtype=str).append(texts)


def _parquet(path: Path) -> Sheet:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(path)
        check_size(path, file.metadata.num_rows, file.metadata.num_columns)
        frame = file.read().to_pandas()
    except pa.ArrowException as error:
        raise InputError(f"{path}: not a readable Parquet file ({error})") from None
    return _frame(str(path), frame)


def _workbook(path: Path, sheet_name: str | None) -> dict[str, Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    is_ods = path.suffix.lower() == ".ods"
    # A slow pass over the whole file, so it waits for a sheet that is within the limit.
    ods_merges = cache(lambda: merged_ranges(path))
    sheets = {}
    try:
        with CalamineWorkbook.from_path(path) as book:
            if sheet_name not in (None, *book.sheet_names):
                raise InputError(
                    f"{path}: no sheet {sheet_name!r} among {listed(book.sheet_names)}"
                )
            for name in book.sheet_names if sheet_name is None else [sheet_name]:
                page = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
                check_size(path, page.total_height, page.total_width)
                rows = [
                    [cell.value if isinstance(cell, CellError) else written(cell) for cell in row]
                    for row in page.to_python(skip_empty_area=False, preserve_errors=True)
                ]
                grid = np.array(rows, dtype=object)
                merges = ods_merges().get(name, []) if is_ods else page.merged_cell_ranges
                for (top, left), (bottom, _) in merges if rows else []:
                    column = grid[top : bottom + 1, left : left + 1]
                    column[1:] = column[:1]
                blocks = [block_of(grid)] if grid.size else []
                sheets[name] = Sheet.of(f"{path}, sheet {name!r}", blocks, axis=0)
                if len(book.sheet_names) > 1:
                    sheets[name].notes.append(f"only the sheet {name!r}")
    except CalamineError as error:
        raise InputError(f"{path}: not a readable workbook ({error})") from None
    return sheets
