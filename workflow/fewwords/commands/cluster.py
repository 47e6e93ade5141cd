"""Cluster the rows and columns of any joint table, by the symmetric bottleneck.

The table has a header row, then labelled rows of counts or probabilities. The row clusters and
column clusters keep as much information about each other as the search can find.
"""

import argparse
import json
import logging
from pathlib import Path

from fewwords.errors import InputError
from fewwords.printing import printable

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", type=Path, help="CSV, TSV, xlsx or Parquet")
    parser.add_argument("--rows", metavar="K", type=int, required=True, help="row clusters")
    parser.add_argument("--columns", metavar="L", type=int, required=True, help="column clusters")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--restarts", metavar="N", type=int, help="default: 100, falling to 4 for large tables"
    )
    parser.add_argument("--sheet", help="the sheet of a workbook")
    parser.add_argument("--seed", type=int, default=0, help="seeds the search")


def run(arguments: argparse.Namespace) -> None:
    from fewwords.core.multivariate.graphs import Specification
    from fewwords.core.multivariate.search import cluster
    from fewwords.reading.joint import read_two_way

    sizes = {"rows": arguments.rows, "columns": arguments.columns}
    joint = read_two_way(arguments.table, list(sizes), arguments.sheet)
    for axis, size in sizes.items():
        count = len(joint.values[axis])
        if not 1 <= size <= count:
            raise InputError(f"--{axis} must be from 1 to the table's {count} {axis}, not {size}")
        if empty := count - len(joint.combinations([axis])[1]):
            log.warning("Only zeros in %d of the %s; they join the likeliest cluster.", empty, axis)
    graphs = Specification.symmetric("rows", "columns", (arguments.rows, arguments.columns))
    found = cluster(joint, graphs, restarts=arguments.restarts, seed=arguments.seed)
    clusters = {
        axis: dict(zip(joint.values[axis], (found.labels(f"T_{axis}") + 1).tolist(), strict=True))
        for axis in sizes
    }

    if arguments.json:
        measures = {key: getattr(found, key) for key in ("information", "ceiling", "kept")}
        print(json.dumps(clusters | measures, indent=2))
        return
    print(
        f"The clusters keep {found.information:.4f} of {found.ceiling:.4f} bits ({found.kept:.1%})."
    )
    for axis, labels in clusters.items():
        print(f"\n{axis.capitalize()}")
        for number in sorted(set(labels.values())):
            members = (printable(label) for label, own in labels.items() if own == number)
            print(f"{number:>4}  {', '.join(members)}")
