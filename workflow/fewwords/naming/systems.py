"""Whatever users pass to be scored, as languages over a model's meanings."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fewwords.core.arrays import SUM_TOLERANCE, Floats, checked_numbers
from fewwords.errors import InputError
from fewwords.naming.data import Naming
from fewwords.naming.language import Language
from fewwords.naming.reading import stimulus_positions
from fewwords.reading.stimuli import Stimuli

if TYPE_CHECKING:
    from fewwords.naming.model import Model


def _is_to_be_read(source: object) -> bool:
    """A path, or a DataFrame with text in it, such as one of responses."""
    if isinstance(source, pd.DataFrame):
        return not all(map(pd.api.types.is_numeric_dtype, source.dtypes))
    return isinstance(source, str | PathLike)


def encoders_in(data: Any) -> Mapping[Any, Any] | None:
    """The encoders in ``data`` by name or number; None if it is something to read."""
    if isinstance(data, Mapping):
        return data
    if isinstance(data, np.ndarray):
        return dict(enumerate(data if data.ndim == 3 else [data]))
    if isinstance(data, Sequence) and not any(map(_is_to_be_read, data)):
        return dict(enumerate(data))
    return None


def language_of(name: Any, encoder: Any, labels: pd.Index, stimuli: Stimuli) -> Language:
    """One encoder, checked. A stimulus whose row is absent, empty or zero is unnamed."""
    what = f"encoder {name!r}"
    shares: Floats
    if isinstance(encoder, pd.DataFrame):
        given = checked_numbers(encoder[encoder.notna().any(axis=1)], what, ndim=2)
        rows = encoder.index[encoder.notna().any(axis=1)]
        shares, terms = np.zeros((len(labels), given.shape[1])), encoder.columns
        shares[stimulus_positions(rows, labels, stimuli, what)] = given
    else:
        shares = checked_numbers(encoder, what, ndim=2)
        terms = range(shares.shape[1])  # type: ignore[assignment]
    if len(shares) != len(labels):
        raise InputError(f"{what} has {len(shares)} rows for {len(labels)} {stimuli.noun}s")
    totals = shares.sum(axis=1)
    if shares.min() < 0 or not totals.any():
        raise InputError(f"{what} has a negative number, or only zeros")
    if (wrong := (totals > 0) & (np.abs(totals - 1) > SUM_TOLERANCE)).any():
        raise InputError(
            f"in {what}, the row of {labels[wrong].tolist()[0]!r} must sum to one, but sums to "
            f"{totals[wrong][0]:.6g}; to score counts, pass the table by itself"
        )
    return Language(name, list(map(str, terms)), shares, shares.sum(axis=0) > 0, counted=False)


def languages_in(model: "Model", data: Any) -> tuple[Naming | None, list[Language]]:
    """Whatever can be scored, over the model's meanings. Bare encoders have no ``Naming``."""
    if (encoders := encoders_in(data)) is None:
        naming = data.over(model.labels) if isinstance(data, Naming) else model.read(data)
        return naming, naming.pooled
    if not encoders:
        raise InputError("there is nothing to score")
    stimuli = model.stimuli
    return None, [language_of(name, one, model.labels, stimuli) for name, one in encoders.items()]
