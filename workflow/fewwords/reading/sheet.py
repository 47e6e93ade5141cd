"""A table as a grid of clean text cells, with the row numbers that its author sees."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from fewwords.errors import InputError

MOST_TITLE_ROWS = 50
_INVISIBLE = "[\u200b\u200e\u200f\ufeff]"
_GROUPED = r"[1-9]\d{0,2}[,.]\d{3}"


@dataclass(frozen=True, eq=False)
class Sheet:
    """Cells without outer spaces, in composed Unicode, and without empty rows or columns."""

    source: str
    cells: pd.DataFrame
    separator: str = ""

    @classmethod
    def of(cls, source: str, grid: pd.DataFrame, separator: str = "") -> Self:
        """Clean a grid of text whose index holds the row numbers."""
        if grid.empty:
            return cls(source, grid)
        # Column by column would be slow for wide tables, and most cells repeat.
        codes, distinct = pd.factorize(flat(grid).fillna(""))
        clean = distinct.str.replace(_INVISIBLE, "", regex=True).str.normalize("NFC")
        clean = clean.str.replace("[\\s\u00a0\u2007\u202f]+", " ", regex=True).str.strip()
        codes = codes.reshape(grid.shape[::-1])
        filled = np.asarray(clean != "")[codes]
        rows, columns = filled.any(axis=0), filled.any(axis=1)
        cells = {
            place: clean.array.take(column[rows]) for place, column in enumerate(codes[columns])
        }
        return cls(source, pd.DataFrame(cells, index=grid.index[np.flatnonzero(rows)]), separator)

    @property
    def top(self) -> pd.DataFrame:
        """The rows among which the header must be. Any above it are titles."""
        return self.cells.head(MOST_TITLE_ROWS)

    def under(self, header_row: int) -> pd.DataFrame:
        """The rows below the header. Files that were pasted together repeat it, to no effect."""
        body = self.cells[self.cells.index > header_row]
        return body[(body != self.cells.loc[header_row]).any(axis=1)]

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
        percentages = np.allclose(np.nansum(values, axis=1), 100, atol=0.1)
        if not percentages and (position := _ambiguous_number(cells, self.separator)):
            cause = "could have decimals or a thousands separator; drop it, or add a fourth decimal"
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


def flat(cells: pd.DataFrame) -> pd.Series:
    """All cells, column after column."""
    return pd.concat([column for _, column in cells.items()], ignore_index=True)


def to_numbers(cells: pd.DataFrame) -> np.ndarray:
    """Cells as numbers, with decimal points or commas and percent signs; NaN if they are not."""
    codes, distinct = pd.factorize(flat(cells))
    text = distinct.str.removesuffix("%").str.strip().str.replace(",", ".").str.replace("−", "-")
    valid = np.asarray(text.str.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"))
    values = np.full(len(text), np.nan)
    values[valid] = text[valid].astype("float64[pyarrow]").to_numpy(float)
    values[np.asarray(distinct.str.endswith("%"))] /= 100
    return values[codes].reshape(cells.shape[::-1]).T.copy()


def _ambiguous_number(cells: pd.DataFrame, separator: str) -> tuple[int, int] | None:
    """Where 1,234 or 1.234 stands, unless another cell such as 0,5 shows that the mark is decimal.

    A point is in doubt only where commas are decimal, or among whole numbers between semicolons.
    """
    every = flat(cells)
    commas, points = (every[every.str.contains(mark, regex=False)] for mark in ",.")
    continental = len(commas) or (separator == ";" and every.str.fullmatch(r"[1-9]\d*").any())
    for marked in (commas, points) if continental else (commas,):
        if len(marked) and marked.str.fullmatch(_GROUPED).all():
            column, row = divmod(int(marked.index[0]), len(cells))
            return row, column
    return None


class NoTableError(InputError):
    """A sheet holds nothing like the table that was looked for."""
