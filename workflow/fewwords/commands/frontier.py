"""Trace the information-bottleneck frontier of any joint table.

The table has a header row of states, then one labelled row of counts or probabilities per meaning.
Its row totals are the need.
"""

import argparse
from pathlib import Path

from fewwords.commands import add_force
from fewwords.errors import InputError
from fewwords.overwriting import check_output

_SEPARATORS = {".csv": ",", ".tsv": "\t"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", type=Path, help="CSV, TSV, xlsx or Parquet")
    parser.add_argument(
        "--out", metavar="FILE", type=Path, required=True, help=".csv, .tsv or .parquet"
    )
    add_force(parser)
    parser.add_argument(
        "--betas",
        metavar="BETA",
        type=float,
        nargs="+",
        help="default: from one word to full accuracy",
    )
    parser.add_argument("--max-words", metavar="N", type=int, help="default: one per meaning")
    parser.add_argument("--sheet", help="the sheet of a workbook")
    parser.add_argument("--seed", type=int, default=0, help="seeds the search for missing words")


def run(arguments: argparse.Namespace) -> None:
    from fewwords import __version__
    from fewwords.core.arrays import normalized
    from fewwords.core.solver import frontier
    from fewwords.files import checksum, replacing
    from fewwords.naming.frontiers import FRONTIER, curve_of
    from fewwords.reading.matrix import read_matrix
    from fewwords.tables import write_table

    table, out = arguments.table, arguments.out
    suffixes = (*_SEPARATORS, ".parquet")
    check_output(out, [table], force=arguments.force, suffixes=suffixes, is_ours=_is_a_frontier)
    joint = read_matrix(table, sheet_name=arguments.sheet).to_numpy()
    # A meaning that never occurs has no belief, and no bearing on the frontier.
    if not len(joint := joint[joint.any(axis=1)]):
        raise InputError(f"{table}: every number is zero")
    settings = {key: getattr(arguments, key) for key in ("betas", "max_words", "seed")}
    traced = frontier(normalized(joint.sum(axis=1)), normalized(joint), **settings)

    curve = FRONTIER(curve_of(traced))
    if out.suffix.lower() == ".parquet":
        inputs = {str(table): checksum(table)}
        write_table(curve, out, {"settings": settings, "inputs": inputs, "version": __version__})
    else:
        with replacing(out) as draft:
            curve.to_csv(draft, sep=_SEPARATORS[out.suffix.lower()], index=False)
    print(
        f"Read {len(joint)} × {joint.shape[1]} numbers: I(M;U) = {traced.domain.information:.4f} "
        f"bits. Wrote the frontier to {out}."
    )


def _is_a_frontier(path: Path) -> bool:
    """Whether the file has this command's columns, and nothing added to them."""
    import pandas as pd

    try:
        if path.suffix.lower() == ".parquet":
            found = pd.read_parquet(path)
        else:
            found = pd.read_csv(path, sep=_SEPARATORS[path.suffix.lower()])
    except (ValueError, OSError):
        return False
    kinds = [(name, dtype.kind) for name, dtype in found.dtypes.items()]
    measures = [("beta", "f"), ("complexity", "f"), ("accuracy", "f")]
    expected = [*measures, ("words", "i"), ("converged", "b")]
    # pandas takes a column that has no header for the rows' labels.
    return kinds == expected and isinstance(found.index, pd.RangeIndex)
