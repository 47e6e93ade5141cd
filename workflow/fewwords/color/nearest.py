"""Placing other colors on the survey's nearest chips."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from fewwords.color.notation import Munsell, chip_stimuli, munsell_of
from fewwords.color.palette import HUE_FAMILIES
from fewwords.color.stimuli import LAB, colors_of, hex_code
from fewwords.errors import InputError
from fewwords.reading.responses import NamingData
from fewwords.reading.stimuli import Stimuli


def any_color(chips: pd.DataFrame, own: pd.DataFrame | None) -> Stimuli:
    """The labels of ``own`` or, without it, chips, hex codes and any Munsell notation.

    A color that is no chip is labelled by its text, until :func:`on_nearest_chips` places it.
    """
    if own is not None:
        return Stimuli.labelled(own.index.map(str).rename("chip"))
    exact = chip_stimuli(chips)

    def find(cell: str) -> Hashable | None:
        if cell.startswith("#") and len(cell) > 4:
            return hex_code(cell)
        notation = munsell_of(cell)
        is_munsell = notation is not None and _hue_angle(notation) is not None
        return exact.find(cell) or (cell if is_munsell else hex_code(cell))

    hint = "write one of the survey's chips, a hex code (#c8283c) or Munsell notation (2.5R 5/12)"
    return replace(exact, find=find, hint=hint)


def on_nearest_chips(data: NamingData, chips: pd.DataFrame, own: pd.DataFrame | None) -> NamingData:
    """The data with every color at its nearest chip, and with how far that moved them."""
    written = data.responses["chip"].astype(object)
    others = [label for label in written.unique() if isinstance(label, str)]
    notations = [] if own is not None else [label for label in others if not hex_code(label)]
    screen = [label for label in others if label not in notations]
    moves = [_by_hue_and_value(notations, chips)]
    if screen:
        colors = colors_of(screen) if own is None else own.set_axis(own.index.map(str))
        moves.append(_by_distance(colors.loc[screen], chips))
    moved = pd.concat(moves)
    by_language = pd.DataFrame({"language": data.responses["language"], "label": written})
    by_language = by_language.drop_duplicates().join(moved, on="label", how="inner")
    accounts = {name: _account(rows) for name, rows in by_language.groupby("language")}
    chip_of = moved["chip"].to_dict()
    nearest = written.map(lambda label: chip_of.get(label, label))
    return replace(
        data,
        responses=data.responses.assign(chip=nearest.astype(int)),
        languages=data.languages.assign(moved=data.languages["language"].map(accounts).fillna("")),
    )


def _by_distance(colors: pd.DataFrame, chips: pd.DataFrame) -> pd.DataFrame:
    apart = np.linalg.norm(colors.to_numpy()[:, None] - chips[LAB].to_numpy(), axis=-1)
    nearest = chips["chip"].to_numpy()[apart.argmin(axis=1)]
    return pd.DataFrame({"chip": nearest, "distance": apart.min(axis=1)}, colors.index)


def _hue_angle(notation: Munsell) -> float | None:
    """The place on Munsell's circle of 100 hues; NaN for a neutral, and None for no hue."""
    if notation.hue == "N":
        return np.nan
    step = notation.hue.rstrip("BGPRY")
    family = notation.hue.removeprefix(step)
    if family not in HUE_FAMILIES or float(step) > 10:
        return None
    return 10 * HUE_FAMILIES.index(family) + float(step)


def _by_hue_and_value(cells: list[str], chips: pd.DataFrame) -> pd.DataFrame:
    """The grid has one chip for each hue and value, so chroma has no say."""
    written = (f"{chip.hue} {chip.value}/{chip.chroma}" for chip in chips.itertuples())
    hues = np.array([_hue_angle(notation) for notation in map(munsell_of, written) if notation])
    rows = []
    for cell in cells:
        notation = munsell_of(cell)
        if notation is None or (hue := _hue_angle(notation)) is None or notation.value > 10:
            raise InputError(f"{cell!r} is not a Munsell color")
        turn = np.nan_to_num(np.abs((hues - hue + 50) % 100 - 50))
        lift = np.abs(chips["value"].to_numpy() - notation.value)
        best = np.where(np.isnan(hues) == np.isnan(hue), turn + lift, np.inf).argmin()
        chip = chips.iloc[best]
        rows.append([chip["chip"], turn[best], lift[best], abs(chip["chroma"] - notation.chroma)])
    return pd.DataFrame(rows, cells, ["chip", "hue", "value", "chroma"], dtype=float)


def _account(moved: pd.DataFrame) -> str:
    parts = []
    if "distance" in moved and len(distance := moved["distance"].dropna()):
        parts.append(f"{distance.mean():.1f} CIELAB units on average, at most {distance.max():.1f}")
    if len(steps := moved[["hue", "value", "chroma"]].dropna()):
        parts.append(", ".join(f"up to {far:g} in {axis}" for axis, far in steps.max().items()))
    return (
        f"{len(moved):,} of its colors were moved onto {moved['chip'].nunique():,} of the survey's "
        f"chips, by {' and by '.join(parts)}"
    )
