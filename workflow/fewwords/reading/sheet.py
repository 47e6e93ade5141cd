"""A table as a grid of clean text cells, with the row numbers that its author sees."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.questions import AmbiguityError, Answer

MAX_CELLS = 100_000_000
# What R's bare NA becomes, to keep it apart from the text "NA".
R_MISSING = "<NA>"
NO_VALUE = ("", "#N/A", R_MISSING)
_INVISIBLE = "[\u200b\u200e\u200f\ufeff]"

# A part of a grid: for each cell, a position among the texts.
Block = tuple[np.ndarray, pd.Index]


class NoTableError(InputError):
    """A sheet holds nothing like the table that was looked for."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """Cells without outer spaces, in composed Unicode, and without empty rows or columns.

    Most cells repeat, so each text is stored once, and ``codes`` gives each cell's position among
    the ``texts``. The first text is the empty one.
    """

    source: str
    codes: np.ndarray
    texts: pd.Index
    rows: np.ndarray
    # Once the header is found, it is here, and the cells are those below it.
    header: Sequence[str] = ()
    header_row: int | None = None
    separator: str = ""
    guessed_encoding: str = ""
    # Whether all text was in quotation marks, as R writes it.
    quoted: bool = False
    # Whether the source can tell a missing value from the text "NA".
    marks_gaps: bool = False
    # How the sheet was read, in phrases that follow "read with". All its parts share the list.
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, source: str, blocks: Sequence[Block], axis: int, first_row: int = 1, **about: Any
    ) -> Self:
        """Join blocks of a grid along an axis, and clean them."""
        if not blocks:
            return cls(source, np.zeros((0, 0), int), pd.Index([""]), np.zeros(0, int), **about)
        every = pd.Index([""], dtype=str).append([cleaned(own) for _, own in blocks])
        recoded, texts = pd.factorize(every)
        recoded = recoded.astype(np.min_scalar_type(len(texts)))
        starts = np.cumsum([1, *(len(own) for _, own in blocks[:-1])])
        parts = [recoded[start:][own] for start, (own, _) in zip(starts, blocks, strict=True)]
        codes = np.concatenate(parts, axis=axis)
        rows = np.arange(first_row, first_row + len(codes), dtype=np.int32)
        whole = cls(source, codes, pd.Index(texts), rows, **about)
        return whole.with_rows(codes.any(axis=1)).with_columns(np.flatnonzero(codes.any(axis=0)))

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.codes.shape[1])

    def with_rows(self, kept: Any) -> Self:
        """The rows in a slice, or where a mask is true."""
        if isinstance(kept, np.ndarray) and kept.all():
            return self
        return replace(self, codes=self.codes[kept], rows=self.rows[kept])

    def with_columns(self, places: Iterable[int]) -> Self:
        """The columns at these places."""
        places = list(places)
        header = [self.header[place] for place in places] if self.header else ()
        return replace(self, codes=self.codes[:, places], header=header)

    def cell(self, row: int, place: int) -> str:
        """The text at a position."""
        return str(self.texts[self.codes[row, place]])

    def row(self, row: int) -> list[str]:
        """The cells of the row at a position."""
        return list(self.texts[self.codes[row]])

    def column(self, place: int) -> pd.Categorical:
        """The cells of a column. Its categories are in order of first appearance."""
        return self.categorical(self.codes[:, place])

    def categorical(self, codes: np.ndarray) -> pd.Categorical:
        """The texts that some codes stand for."""
        positions, distinct = pd.factorize(codes)
        return pd.Categorical.from_codes(positions, self.texts[distinct])

    def holds(self, words: Collection[str]) -> np.ndarray:
        """For each cell, whether it is one of the words."""
        return np.asarray(self.texts.isin(words)[self.codes])

    def error(self, cause: str, row: object = None) -> InputError:
        """An error that names the file, the row and the cause."""
        return InputError(self.located(cause, row))

    def question(self, doubt: str, row: object, *answers: Answer) -> AmbiguityError:
        """An error that also names the option for each way to read the sheet."""
        return AmbiguityError(self.located(doubt, row), answers)

    def located(self, cause: str, row: object = None) -> str:
        """A message that begins with the file and the row."""
        guess = f" (its encoding was guessed: {self.guessed_encoding})"
        where = self.source + (guess if self.guessed_encoding else "")
        return f"{where}{'' if row is None else f', row {row}'}: {cause}"


def block_of(cells: np.ndarray) -> Block:
    """A block from a grid of text."""
    codes, texts = pd.factorize(cells.ravel())
    compact = codes.astype(np.min_scalar_type(len(texts)))
    return compact.reshape(cells.shape), pd.Index(texts, dtype=str)


def written(value: object) -> str:
    """A value as a cell would show it, with every digit."""
    if isinstance(value, np.ndarray | tuple):
        return str(np.asarray(value, dtype=object).tolist())
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def cleaned(texts: pd.Index) -> pd.Index:
    """Texts without the differences that nobody sees."""
    if not texts.str.contains("[^!-~]").any():
        return texts
    visible = texts.str.replace(_INVISIBLE, "", regex=True).str.normalize("NFC")
    return pd.Index(visible.str.replace("[\\s\u00a0\u2007\u202f]+", " ", regex=True).str.strip())


def check_size(source: object, rows: int, columns: int) -> None:
    """Refuse a grid that is too large, before it is built."""
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{source}: {rows:,} × {columns:,} cells are over the limit of {MAX_CELLS:,}"
        )
