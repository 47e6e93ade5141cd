"""Cells as numbers, however their author writes them."""

import numpy as np
import pandas as pd

from fewwords.reading.sheet import Sheet

_NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?"
_GROUPED = r"[1-9]\d{0,2}[,.]\d{3}"


def parsed(texts: pd.Index) -> np.ndarray:
    """Texts as numbers, with decimal points or commas and percent signs; NaN if they are not."""
    plain = texts.str.removesuffix("%").str.strip().str.replace(",", ".").str.replace("−", "-")
    valid = np.asarray(plain.str.fullmatch(_NUMBER))
    values = np.full(len(plain), np.nan)
    values[valid] = plain[valid].astype("float64[pyarrow]").to_numpy(float)
    values[np.asarray(texts.str.endswith("%"))] /= 100
    return values


def are_numbers(texts: list[str]) -> np.ndarray:
    """For each text, whether it is a number."""
    return ~np.isnan(parsed(pd.Index(texts, dtype=str)))


def to_numbers(cells: Sheet) -> np.ndarray:
    """Each cell's number, or NaN."""
    texts = cells.categorical(cells.codes.ravel())
    return np.asarray(parsed(texts.categories)[texts.codes].reshape(cells.codes.shape))


def numbers(cells: Sheet, given: dict[str, float] | None = None) -> np.ndarray:
    """The cells as numbers, or an error. ``given`` has the values of some texts, such as ""."""
    values = to_numbers(cells)
    if not np.allclose(np.nansum(values, axis=1), 100, atol=0.1):
        _check_no_thousands(cells)
    faulty = ~np.isfinite(values)
    for text, value in (given or {}).items():
        held = cells.holds([text])
        values[held], faulty[held] = value, False
    if faulty.any():
        row, place = np.argwhere(faulty)[0]
        text = cells.cell(row, place)
        what = f"{text!r} is not a number" if text else "a number is missing"
        raise cells.error(f"{what}, under {cells.header[place]!r}", cells.rows[row])
    return values


def weights(cells: Sheet, given: dict[str, float] | None = None) -> np.ndarray:
    """The cells as counts or probabilities."""
    values = numbers(cells, given)
    if (values < 0).any():
        row, place = np.argwhere(values < 0)[0]
        cause = f"{cells.cell(row, place)} is negative, under {cells.header[place]!r}"
        raise cells.error(cause, cells.rows[row])
    return values


def counts_the_rows(table: Sheet, place: int) -> bool:
    """Whether a column rises by one from row to row."""
    return bool((np.diff(to_numbers(table.with_columns([place]))[:, 0]) == 1).all())


def _check_no_thousands(cells: Sheet) -> None:
    """Refuse 1,234 or 1.234, unless another cell such as 0,5 shows that the mark is decimal.

    A point is in doubt only where commas could be decimal: beside such a comma, or among whole
    numbers in a text file whose separator is not the comma.
    """
    texts = cells.texts[pd.unique(cells.codes.ravel())]
    commas, points = (texts[texts.str.contains(mark, regex=False)] for mark in ",.")
    among_whole = cells.separator not in ("", ",") and texts.str.fullmatch(r"[1-9]\d*").any()
    for marked in (commas, points) if len(commas) or among_whole else (commas,):
        if len(marked) and marked.str.fullmatch(_GROUPED).all():
            row, place = np.argwhere(cells.holds(marked))[0]
            cause = "could have decimals or a thousands separator; drop it, or add a fourth decimal"
            raise cells.error(f"{cells.cell(row, place)!r} {cause}", cells.rows[row])
