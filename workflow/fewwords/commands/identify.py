"""Rank reference texts by how cheaply a text zips after each, best first.

Each line has the text's cost in bits per byte, then the reference. References of like length
compare most fairly.
"""

import argparse
import json
from pathlib import Path

from fewwords.printing import printable

MAX_PIECES = 16


def add_method(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        choices=["deflate", "predictor", "adaptive"],
        default="deflate",
        help="deflate, as in the paper (default); predictor, the built-in one, which is better on "
        "short snippets; or adaptive, the same while it goes on learning",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the text to identify")
    parser.add_argument("references", metavar="REFERENCE", type=Path, nargs="+")
    add_method(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON list")


def run(arguments: argparse.Namespace) -> None:
    import logging

    from fewwords.compression.texts import read_text
    from fewwords.compression.zipping import cost_matrix, spread_pieces

    log = logging.getLogger(__name__)
    text = read_text(arguments.file).encode()
    paths = list(dict.fromkeys(arguments.references))
    references = [read_text(path).encode() for path in paths]
    pieces = spread_pieces(text, MAX_PIECES)
    if (used := sum(map(len, pieces))) < len(text):
        log.info(f"Using {used:,} of the text's {len(text):,} bytes, spread evenly over it.")
    costs = cost_matrix(references, pieces, arguments.method).sum(axis=0) / used
    ranked = sorted(zip(costs.tolist(), map(str, paths), strict=True))
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        log.warning("The best references are tied. Try a longer text, or --method predictor.")
    if arguments.json:
        rows = [{"reference": name, "bits_per_byte": cost} for cost, name in ranked]
        print(json.dumps(rows, indent=2))
    else:
        print("\n".join(f"{cost:.3f}\t{printable(name)}" for cost, name in ranked))
