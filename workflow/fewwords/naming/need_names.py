"""What a need is called in tables and in the methods: uniform, li, a fold, or given.

pandas keeps a Series' name through arithmetic, so a name counts only with the weights that it was
given for.
"""

from hashlib import sha256

import pandas as pd


def _digest(need: pd.Series) -> str:
    return sha256(need.to_numpy().tobytes()).hexdigest()[:16]


def named_need(need: pd.Series, name: str) -> pd.Series:
    """``need`` under this name."""
    named = need.rename(name)
    named.attrs = {"named": {name: _digest(need)}}
    return named


def name_of_need(need: object) -> str:
    """The name that :func:`named_need` gave to just these weights, or else "given"."""
    if isinstance(need, pd.Series) and need.attrs.get("named") == {need.name: _digest(need)}:
        return str(need.name)
    return "given"
