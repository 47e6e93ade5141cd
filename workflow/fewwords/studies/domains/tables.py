"""A user's domain, from its files to the tidy tables that the analysis starts from."""

from pathlib import Path
from typing import Any

import pandas as pd

from fewwords.core.arrays import Floats, normalized
from fewwords.core.domain import gaussian_meanings, softmax_meanings
from fewwords.core.solver import MAX_TABLE_CELLS
from fewwords.errors import InputError
from fewwords.naming.given_need import given_need
from fewwords.naming.stimuli import STIMULI, labels_of, meanings_table
from fewwords.naming.user_data import tidy_user_data
from fewwords.reading.matrix import read_matrix
from fewwords.reading.stimuli import Stimuli


def list_meanings(table: Path, kind: str) -> pd.DataFrame:
    """The labels of the table's rows."""
    return STIMULI({"meaning": read_matrix(table, signed=kind != "probabilities").index})


def model_meanings(
    table: Path, kind: str, width: float | None, gamma: float | None
) -> pd.DataFrame:
    """p(u|m) from probabilities, from coordinates and a width, or from similarities and γ."""
    matrix = read_matrix(table, signed=kind != "probabilities")
    labels, values = matrix.index.rename("meaning"), matrix.to_numpy()
    if kind == "coordinates" and width:
        if len(labels) ** 2 > MAX_TABLE_CELLS:
            most = int(MAX_TABLE_CELLS**0.5)
            raise InputError(f"{table}: {len(labels):,} meanings are over the limit of {most:,}")
        return meanings_table(gaussian_meanings(values, width**2), labels, labels)
    if kind == "similarities" and gamma:
        return meanings_table(softmax_meanings(gamma * values), labels, matrix.columns)
    return meanings_table(_beliefs(table, matrix), labels, matrix.columns)


def _beliefs(path: Path, matrix: pd.DataFrame) -> Floats:
    """Rows of counts, percentages, or probabilities that sum to one but for rounding."""
    values, totals = matrix.to_numpy(), matrix.sum(axis=1)
    counts = (values % 1 == 0).all() or ((totals - 100).abs() < 2).all()
    faulty = totals[(totals == 0) if counts else ((totals - 1).abs() > 0.02)]
    for label, total in faulty.head(1).items():
        raise InputError(f"{path}: the row of {label!r} must sum to one, but sums to {total:g}")
    return normalized(values)


def read_domain_naming(
    stimuli: pd.DataFrame, files: list[Path], reading: dict[str, Any]
) -> dict[str, pd.DataFrame]:
    """The domain's responses and languages."""
    return tidy_user_data(files, Stimuli.labelled(labels_of(stimuli)), reading, "survey")


def read_domain_need(stimuli: pd.DataFrame, table: Path) -> pd.DataFrame:
    """The domain's own need."""
    return given_need(table, Stimuli.labelled(labels_of(stimuli)))
