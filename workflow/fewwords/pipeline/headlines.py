"""The sentence that sums up a headline table. It is kept in the record, for the end of a run."""

import pandas as pd

_NEEDS = {"held_out": "held-out LI", "given": "given", "uniform": "uniform"}


def headline(name: str, table: pd.DataFrame) -> str | None:
    """The sentence for the table of this name; None if it is not a headline table."""
    if name == "claims":
        from fewwords.claims import tally_sentence

        return tally_sentence(table)
    return _mean_gap(table) if name == "table1" else None


def _mean_gap(table1: pd.DataFrame) -> str | None:
    gaps = table1[(table1["model"] == "ib") & (table1["metric"] == "epsilon")]
    for need, name in _NEEDS.items():
        if rows := gaps[(gaps["need"] == need) & gaps["mean"].notna()].to_dict("records"):
            mean, count = rows[0]["mean"], rows[0]["languages"]
            over = f"{count:,} language{'s' * (count != 1)}"
            return f"Mean ε is {mean:z.3f} bits over {over}, under the {name} need."
    return None
