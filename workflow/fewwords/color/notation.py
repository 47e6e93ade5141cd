"""The three ways to write a chip: its survey number, its grid position, its Munsell notation."""

import re
from typing import NamedTuple

import pandas as pd

from fewwords.reading.stimuli import Stimuli, bare_number

_NUMBER = r"(\d+(?:\.\d*)?)"


def _canonical(cell: str) -> object:
    text = cell.upper().replace(",", ".")
    if (number := bare_number(text)) is not None:
        return number
    if match := re.fullmatch(r"([A-J])[ _-]?(\d+)", text):
        return match[1], int(match[2])
    text = text.replace(" ", "")
    if match := re.fullmatch(rf"N{_NUMBER}(?:/0?\.?0*)?", text):
        return "N", float(match[1]), 0.0
    if match := re.fullmatch(rf"{_NUMBER}([A-Z]{{1,2}})[/_-]?{_NUMBER}/{_NUMBER}", text):
        step, family, value, chroma = match.groups()
        # Without chroma there is no hue, whatever is written.
        return f"{float(step):g}{family}" if float(chroma) else "N", float(value), float(chroma)
    return None


def chip_stimuli(chips: pd.DataFrame) -> Stimuli:
    """The chips, for the reader of naming data."""
    numbers = {}
    for chip in chips.itertuples():
        munsell = f"{chip.hue} {chip.value}/{chip.chroma}"
        for written in (str(chip.chip), f"{chip.row}{chip.column}", munsell):
            numbers[_canonical(written)] = chip.chip
    return Stimuli(
        "chip",
        lambda cell: numbers.get(_canonical(cell)),
        f"write a survey number (1 to {len(chips)}), a grid position (F17, A0) or the Munsell "
        "notation of one of the survey's chips (2.5R 5/14, N 9.5)",
        numberings={
            "survey": {chip: chip for chip in chips["chip"]},
            "from_zero": {chip - 1: chip for chip in chips["chip"]},
            "grid": dict(enumerate(chips.sort_values(["row", "column"])["chip"], start=1)),
        },
        positions=chips.set_index("chip")[["L", "a", "b"]],
    )


class Munsell(NamedTuple):
    """A color in Munsell notation. The hue of a neutral is N."""

    hue: str
    value: float
    chroma: float


def munsell_of(cell: str) -> Munsell | None:
    """The color that a cell writes in Munsell notation, whether or not it is one of the chips."""
    parts = _canonical(cell)
    return Munsell(*parts) if isinstance(parts, tuple) and len(parts) == 3 else None
