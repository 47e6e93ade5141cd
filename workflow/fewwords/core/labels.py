"""Pairing the rows of tables by their labels, where they have any.

A pandas Series or DataFrame has labels. A bare array has none, and can only be paired by position.
"""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from fewwords.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Labels: TypeAlias = "pd.Index[Any]"


def row_labels(table: Any) -> "Labels | None":
    """The index of a Series or a DataFrame, which is recognized without importing pandas."""
    return table.index if hasattr(table, "iloc") else None


def positions_of(wanted: Labels, given: Labels, name: str) -> np.ndarray:
    """Where each wanted label stands in ``given``. Both must hold the same labels, once each."""
    if given.equals(wanted):
        return np.arange(len(wanted))
    for labels in (given, wanted):
        if labels.has_duplicates:
            twice = labels[labels.duplicated()].tolist()[0]
            raise InputError(f"{name} cannot be paired by label, since {twice!r} is listed twice")
    # The label 7 of one table is often the label "7" of another that was read as text.
    if not given.isin(wanted).any():
        wanted, given = wanted.map(str), given.map(str)
    strange, absent = given.difference(wanted, sort=False), wanted.difference(given, sort=False)
    faults = [
        f"{fault} {_first_few(labels)}"
        for fault, labels in (("it also has", strange), ("it lacks", absent))
        if len(labels)
    ]
    if faults:
        raise InputError(
            f"the labels of {name} do not match those that it is paired with: {'; '.join(faults)}. "
            "Give both the same labels, or pass .to_numpy() to pair the rows by position"
        )
    return given.get_indexer(wanted)


def _first_few(labels: Labels) -> str:
    rest = f" and {len(labels) - 3:,} more" if len(labels) > 3 else ""
    return ", ".join(map(repr, labels[:3].tolist())) + rest


def aligned(**tables: Any) -> "tuple[Labels | None, list[Any]]":
    """The labels of the first table that has any, and all the tables with rows in that order."""
    labelled = {name: table for name, table in tables.items() if row_labels(table) is not None}
    if not labelled:
        return None, list(tables.values())
    labels = next(iter(labelled.values())).index
    reordered = {
        name: table.iloc[positions_of(labels, table.index, name)]
        for name, table in labelled.items()
        if not table.index.equals(labels)
    }
    bare = [name for name in tables if name not in labelled and _order_matters(tables[name])]
    if reordered and bare:
        raise InputError(
            f"{' and '.join(labelled)} list their labels in different orders, and {bare[0]} has "
            "no labels to say which order it follows; give it labels too"
        )
    return labels, list((tables | reordered).values())


def _order_matters(table: Any) -> bool:
    rows = np.atleast_1d(np.asarray(table, dtype=object))
    return bool((rows != rows[:1]).any())


def in_order_of(labels: "Labels | None", table: Any, name: str) -> Any:
    """``table`` with its rows in the order of a domain whose meanings have ``labels``, or none."""
    if (own := row_labels(table)) is None:
        return table
    if labels is not None:
        return table.iloc[positions_of(labels, own, name)]
    whole_numbers = own.inferred_type == "integer" or (
        own.inferred_type == "floating" and (own.to_numpy() % 1 == 0).all()
    )
    if not (whole_numbers and own.is_monotonic_increasing and own.is_unique):
        raise InputError(
            f"{name} has labels ({_first_few(own)}), but the frontier was made from bare arrays, "
            "so nothing says which row is which meaning. Make the frontier from a labelled Series "
            "and DataFrame, or put the rows in the need's order and pass .to_numpy()"
        )
    return table
