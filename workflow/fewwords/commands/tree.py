"""Print the Newick tree of some texts, from their distances by zipping.

The tree is unrooted, and its leaves are named after the files.
"""

import argparse
from pathlib import Path

from fewwords.commands.identify import add_method
from fewwords.errors import InputError
from fewwords.printing import printable

MAX_FILES = 200
MIN_CHARACTERS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="two or more texts")
    add_method(parser)
    parser.add_argument(
        "--fold", action="store_true", help="drop case, accents and all but the letters a to z"
    )


def run(arguments: argparse.Namespace) -> None:
    from fewwords.compression.texts import folded, read_text
    from fewwords.compression.trees import join_neighbors, newick
    from fewwords.compression.zipping import distances

    paths = list(dict.fromkeys(arguments.files))
    if not 2 <= len(paths) <= MAX_FILES:
        raise InputError(f"a tree needs 2 to {MAX_FILES} different files, not {len(paths)}")
    texts = []
    for path in paths:
        whole = read_text(path)
        texts.append(folded(whole) if arguments.fold else whole)
        if 2 * len(texts[-1]) < len(whole):
            raise InputError(f"{path}: --fold would drop most of this text; it suits Latin script")
        if len(texts[-1]) < MIN_CHARACTERS:
            raise InputError(f"{path}: a tree needs {MIN_CHARACTERS} characters of each text")
    stems = [path.stem for path in paths]
    names = stems if len(set(stems)) == len(stems) else map(str, paths)
    tree = join_neighbors(list(map(printable, names)), distances(texts, arguments.method))
    print(newick(tree), end="")
