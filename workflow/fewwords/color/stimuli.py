"""The user's own colors: hex codes, or a table of sRGB or CIELAB."""

import logging
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fewwords.color.spaces import cielab
from fewwords.core.arrays import Floats
from fewwords.errors import InputError
from fewwords.naming.reading import Sources, labelled_table, read_sources, with_labels
from fewwords.reading.meanings import read_colors
from fewwords.reading.stimuli import Stimuli

LAB = ["L", "a", "b"]
_SPACES = {"CIELAB": ("l", "a", "b"), "sRGB": ("r", "g", "b"), "RGB": ("red", "green", "blue")}

log = logging.getLogger(__name__)


def hex_code(cell: object) -> str | None:
    """A screen color as ``#rrggbb``; None if the cell is not one.

    >>> [hex_code(cell) for cell in ("#F80", "C8283C", "#c8283cFF", "bad", "#c8283c80")]
    ['#ff8800', '#c8283c', '#c8283c', None, None]
    """
    text = str(cell).strip().lower()
    if re.fullmatch(r"#[0-9a-f]{3}", text):
        return "#" + "".join(2 * digit for digit in text[1:])
    # R adds an opacity, of which only the full one leaves the color as it is.
    match = re.fullmatch(r"#?([0-9a-f]{6})(?:ff)?", text)
    return match and f"#{match[1]}"


HEX_CODES = Stimuli("meaning", hex_code, "write a color as a hex code, such as #c8283c")


def hex_codes_in(sources: Sources) -> list[str]:
    """The screen colors that some naming data names."""
    return sorted(read_sources(sources, HEX_CODES).responses[HEX_CODES.noun].unique())


def colors_of(stimuli: Any) -> pd.DataFrame:
    """The columns L, a and b under the stimuli's labels. Bare hex codes are their own labels."""
    name = str(stimuli) if isinstance(stimuli, str | PathLike) else "stimuli"
    if isinstance(stimuli, str | PathLike):
        stimuli = read_colors(Path(stimuli))
    if isinstance(stimuli, pd.DataFrame):
        labelled = with_labels(stimuli)
        # A first column of hex codes is both the labels and, if no others follow, the colors.
        if labelled is not stimuli and labelled.index.map(hex_code).notna().all():
            labelled = stimuli.set_axis(labelled.index)
        return _from_table(labelled, name)
    if isinstance(stimuli, Mapping):
        return _from_codes(pd.Series(stimuli), name)
    if not isinstance(stimuli, Iterable):
        raise InputError("stimuli must be hex codes, or a table with r, g, b or L, a, b")
    if isinstance(stimuli, pd.Series) and not pd.api.types.is_integer_dtype(stimuli.index):
        return _from_codes(stimuli, name)
    # A column of naming data lists each color many times, and perhaps in several spellings.
    written: dict[str, Any] = {}
    for cell in stimuli:
        written.setdefault(hex_code(cell) or str(cell), cell)
    return _from_codes(pd.Series(list(written.values()), list(written.values())), name)


def _from_codes(cells: pd.Series, name: str) -> pd.DataFrame:
    channels = []
    for cell in cells:
        if (code := hex_code(cell)) is None:
            raise InputError(f"{name}: {cell!r} is not a hex code, such as #c8283c")
        channels.append(list(bytes.fromhex(code[1:])))
    rgb = labelled_table(pd.DataFrame(channels, cells.index), name)
    return pd.DataFrame(cielab(rgb.to_numpy() / 255), rgb.index, LAB)


def _from_table(table: pd.DataFrame, name: str) -> pd.DataFrame:
    keys = [re.sub(r"[\W_]|star", "", str(column).casefold()) for column in table]
    for space, (first, second, third) in _SPACES.items():
        if {first, second, third} <= set(keys):
            # A table with both spaces has two columns b, each right after its own a or g.
            places = [keys.index(first), keys.index(second)]
            places.append(keys.index(third, places[1] if keys.count(third) > 1 else 0))
            values = labelled_table(table.iloc[:, places], name)
            log.info("%s: the colors are %s, from %s.", name, space, ", ".join(values.columns))
            lab = _checked_lab(values, name) if space == "CIELAB" else _from_rgb(values, name)
            return pd.DataFrame(lab, values.index, LAB)
    for _, column in table.items():
        if column.map(lambda cell: str(cell).startswith("#") and bool(hex_code(cell))).all():
            return _from_codes(column, name)
    raise InputError(
        f"{name}: colors need the columns r, g, b or L, a, b, or one of hex codes, "
        f"but the columns are {', '.join(map(str, table.columns))}"
    )


def _checked_lab(lab: pd.DataFrame, name: str) -> Floats:
    lightness = lab.iloc[:, 0]
    if not (lightness.between(0, 100.01).all() and lightness.max() > 1):
        raise InputError(
            f"{name}: CIELAB's L runs from 0 to 100, but here from {lightness.min():g} to "
            f"{lightness.max():g}"
        )
    return lab.to_numpy()


def _from_rgb(rgb: pd.DataFrame, name: str) -> Floats:
    values = rgb.to_numpy()
    if values.min() < 0 or values.max() > 255:
        raise InputError(f"{name}: r, g and b must run from 0 to 255, or from 0 to 1")
    return cielab(values / (255 if np.max(values) > 1 else 1))
