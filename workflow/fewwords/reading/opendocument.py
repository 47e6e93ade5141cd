"""The merged cells of an OpenDocument spreadsheet, which the workbook library does not report."""

import zipfile
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from fewwords.errors import InputError

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Range = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first cell, and those of the last, counted from 0."""


def merged_ranges(path: Path) -> dict[str, list[Range]]:
    """For each sheet by its name, the first column of each cell that is merged over rows."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open("content.xml") as content:
            return _ranges(element for _, element in iterparse(content))
    except (zipfile.BadZipFile, ParseError, KeyError, ValueError) as error:
        raise InputError(f"{path}: not a readable workbook ({error})") from None


def _ranges(elements: Iterable[Element]) -> dict[str, list[Range]]:
    """Each element comes after those inside it."""
    sheets: dict[str, list[Range]] = {}
    bottoms: dict[tuple[int, int], int] = {}
    latest_tops: dict[int, int] = {}
    row = column = 0
    for element in elements:
        match kind := element.tag.removeprefix(_TABLE):
            case "table-cell" | "covered-table-cell":
                width = _number(element, "columns-repeated")
                # pandas writes spans that are too long, so a visible value ends the span above it.
                if kind == "table-cell" and "".join(element.itertext()):
                    for place in [one for one in latest_tops if 0 <= one - column < width]:
                        first = latest_tops.pop(place), place
                        bottoms[first] = min(bottoms[first], row - 1)
                if (height := _number(element, "rows-spanned")) > 1:
                    latest_tops[column], bottoms[row, column] = row, row + height - 1
                column += width
            case "table-row":
                row, column = row + _number(element, "rows-repeated"), 0
                element.clear()
            case "table":
                ranges = [((top, left), (bottom, left)) for (top, left), bottom in bottoms.items()]
                sheets[element.get(f"{_TABLE}name", "")] = ranges
                bottoms, latest_tops, row = {}, {}, 0
    return sheets


def _number(element: Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))
