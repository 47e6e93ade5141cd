"""Telling a table's totals from its data."""

import logging
import re

import numpy as np
import pandas as pd

from fewwords.reading.sheet import Sheet

_PLAIN = re.compile(r"((grand|row|column) )?totals?", re.I)
_LONGER = re.compile(r"(^|[\W_])totals?([\W_]|$)", re.I)
# Each is also a word, a sound or a meaning that someone studies.
_DOUBTFUL = ("all", "n", "sum")
_ROUNDING = 0.02
# So many sums do not agree by chance.
_MANY = 10

log = logging.getLogger(__name__)


def names_a_total(label: str) -> bool:
    """Whether a row or column of this name may be a total."""
    return label.casefold() in _DOUBTFUL or bool(_LONGER.search(label))


def without_totals(
    sheet: Sheet, matrix: pd.DataFrame, signed: bool = False, sizes_matter: bool = True
) -> pd.DataFrame:
    """Drop a column that is called a total and is one.

    ``signed`` numbers, such as coordinates, are not usually added up, so only a plain name will do.
    A total above the others' sum is a sample size: it is refused if the rows' sizes matter.
    """
    for place, name in enumerate(map(str, matrix.columns)):
        if matrix.shape[1] == 1 or not (_PLAIN.fullmatch(name) if signed else names_a_total(name)):
            continue
        rest = matrix.iloc[:, np.arange(matrix.shape[1]) != place]
        own, sums = matrix.iloc[:, place].to_numpy(), rest.sum(axis=1).to_numpy()
        doubtful, outer = name.casefold() in _DOUBTFUL, place in (0, matrix.shape[1] - 1)
        firm = not doubtful or len(matrix) >= _MANY
        # Counts add up exactly; percentages and proportions were rounded.
        counts = (matrix.to_numpy() % 1 == 0).all() and (own != 100).any()
        adds_up = np.allclose(sums, own, rtol=0 if counts and not firm else _ROUNDING)
        is_total = adds_up and (firm or (outer and len(matrix) > 1))
        is_size = not is_total and firm and outer and not signed and (own >= sums).all()
        if is_size and sizes_matter:
            cause = f"{name!r} looks like a total or a sample size, but is not the others' sum"
            raise sheet.error(f"{cause}; delete it or, if it is data, rename it")
        if is_total or is_size:
            log.info("%s: left out %r as a total.", sheet.source, name)
            return rest
    return matrix
