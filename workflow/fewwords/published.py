"""Reading the table of published claims, which docs/departures.md describes."""

import csv
import io
import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.text import decoded

# Each role, with the title of its claims.
ROLES = {
    "result": "Published results",
    "our_test": "Our own tests",
    "setting": "Settings that are fed in and read back",
    "identity": "Textbook facts",
}
_REQUIRED = ("study", "id", "claim", "published", "tolerance", "note")
_OPTIONAL = ("role", "headline", "cause")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")


def read_published(path: Path, study: str) -> pd.DataFrame:
    """One study's claims, with the columns of ``claims.parquet`` that no run affects."""
    text = decoded(path.read_bytes())
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    claims = []
    try:
        header = [name.strip().lower() for name in next(lines, [])]
        if missing := [name for name in _REQUIRED if name not in header]:
            raise InputError(f"the header lacks {', '.join(missing)}")
        for cells in lines:
            if any(cells[len(header) :]):
                raise InputError("there are too many cells; put text with a comma in quotes")
            row = dict.fromkeys(_REQUIRED + _OPTIONAL, "")
            row.update(zip(header, map(str.strip, cells), strict=False))
            if row["study"].lower() == study:
                claims.append(_claim(row) | {"study": study})
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}, line {max(lines.line_num, 1)}: {error}") from None
    if not claims:
        raise InputError(f"{path} has no claim of the {study} study")
    table = pd.DataFrame(claims)
    if len(repeated := table.loc[table["id"].duplicated(), "id"]):
        raise InputError(f"{path} has the {study} claim {repeated.iloc[0]} more than once")
    return table


def _claim(row: Mapping[str, str]) -> dict[str, object]:
    role, headline = row["role"].lower() or "result", row["headline"].lower() or "false"
    if role not in ROLES:
        raise InputError(f"the role is {row['role']!r}, and must be one of {', '.join(ROLES)}")
    if headline not in ("true", "false"):
        raise InputError(f"headline is {row['headline']!r}, and must be true, false or empty")
    if headline == "true" and role != "result":
        raise InputError(f"only a result can be a headline, and this claim's role is {role}")
    claim = {name: row[name] for name in ("id", "claim", "note", "cause")}
    return claim | {"role": role, "headline": headline == "true"} | _value(row)


def _value(row: Mapping[str, str]) -> dict[str, object]:
    """A number's precision is half its last printed digit, or its tolerance if that is less."""
    if row["published"].lower() == "true":
        kind, printed, value, precision, tolerance = "statement", "holds", 1.0, 0.0, 0.0
    else:
        number = _number(row, "published")
        half_digit = float(Decimal(5).scaleb(int(number.as_tuple().exponent) - 1))
        tolerance = float(_number(row, "tolerance")) if row["tolerance"] else half_digit
        if tolerance < 0:
            raise InputError(f"the tolerance, {row['tolerance']}, is negative")
        kind, printed, value = "number", f"{number:,f}", float(number)
        precision = min(half_digit, tolerance)
    return {
        "kind": kind,
        "printed": printed,
        "published": value,
        "precision": precision,
        "tolerance": tolerance,
    }


def _number(row: Mapping[str, str], column: str) -> Decimal:
    if not _NUMBER.fullmatch(row[column].lower()):
        raise InputError(f"{column} is {row[column]!r}, and must be a number such as 0.18")
    return Decimal(row[column])
