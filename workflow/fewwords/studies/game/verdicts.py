"""From effects and their intervals to a finding.

A statement gives a range in which some effects should lie. It holds if their whole 95% intervals
lie inside it, in every setting and under both needs. It is refuted if one channel's intervals lie
wholly outside it under both needs. Networks of the paper's size decide wherever they have an
estimate. Stand-ins can show a statement, but cannot refute it.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from fewwords.claims import Finding
from fewwords.studies.game.channels import title
from fewwords.studies.game.statistics import FEWEST

NEEDS = {"uniform": "uniform", "li": "LI"}
_STAND_IN = (
    "These networks are far smaller than the paper's, so what they fail to show does not count "
    "against it. The game's page, docs/game.md, gives the results at the paper's size."
)
_UNCLEAR = "At the paper's size, the runs neither show this clearly nor rule it out."


def decide(what: str, effects: pd.DataFrame, stand_in: Mapping[str, bool]) -> Finding:
    """Whether ``effects`` lie between their columns ``floor`` and ``ceiling``.

    ``stand_in`` has the judged settings, and says which of them only stand in for the paper's.
    """
    by_setting = {setting: effects[effects["setting"] == setting] for setting in stand_in}
    estimated = [name for name, own in by_setting.items() if own["estimate"].notna().any()]
    if not estimated:
        return Finding(None, f"No judged setting has the {FEWEST} or more runs that this needs.")
    full_size = any(not stand_in[name] for name in estimated)
    deciding = {name: own for name, own in by_setting.items() if stand_in[name] != full_size}
    evidence = " ".join([f"{what}.", *(_described(name, own) for name, own in deciding.items())])
    if all(map(_holds, deciding.values())):
        return Finding(True, evidence)
    if not full_size:
        return Finding(False, evidence, conclusive=False, cause=_STAND_IN)
    if any(map(_is_refuted, deciding.values())):
        return Finding(False, evidence)
    return Finding(False, evidence, conclusive=False, cause=_UNCLEAR)


def _holds(effects: pd.DataFrame) -> bool:
    inside = (effects["low"] > effects["floor"]) & (effects["high"] < effects["ceiling"])
    return not effects.empty and bool(inside.all())


def _is_refuted(effects: pd.DataFrame) -> bool:
    outside = (effects["high"] < effects["floor"]) | (effects["low"] > effects["ceiling"])
    return bool(outside.groupby(effects["channel"]).all().any())


def _described(setting: str, effects: pd.DataFrame) -> str:
    def figures(row: Mapping[Any, Any]) -> str:
        need = f", {NEEDS[row['need']]}" if effects["need"].nunique() > 1 else ""
        interval = f"{row['estimate']:.3f} [{row['low']:.3f}, {row['high']:.3f}]"
        value = "too few runs" if pd.isna(row["estimate"]) else interval
        return f"{title(row['channel'])}{need} {value}, n={row['runs']}"

    if effects.empty:
        return f"Not run under {setting}."
    outcome = "Holds" if _holds(effects) else "Does not hold" if _is_refuted(effects) else "Unclear"
    return f"{outcome} under {setting} ({'; '.join(map(figures, effects.to_dict('records')))})."
