"""Time every target, command and public function, with peak memory.

Usage: python benchmarks/everything.py [targets] [commands] [functions]

Run it in a clone without results. Targets run in turn on two cores, into results/, so each is timed
without the studies it builds on. Commands and functions get generated inputs of the usual size and
of ten times that, and are timed on their second call, once caches exist.
"""

import sys
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import fewwords
from cases import RESULTS, command, timed
from fewwords.pipeline.studies import studies

RNG = np.random.default_rng(2027)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def targets() -> None:
    print("\n| Target | Time | Largest job |\n|---|---|---|")
    for study in studies():
        row(f"`{study}`", command("run", study, "--cores", 2))
    row("the report", command("run", "--cores", 2))
    row("all of these in one run", command("run", "--cores", 2, "--forceall"))
    row("nothing to do", command("run", "--cores", 2))
    with TemporaryDirectory(dir="data/languages", prefix="benchmark") as folder:
        Path(folder, "new.csv").write_bytes(Path("examples/color/fieldwork.csv").read_bytes())
        row("the default run, after adding a language", command("run", "--cores", 2))
    command("run", "--cores", 2)
    row("`fewwords audit`", command("audit"))


def counts(rows: int, columns: int) -> pd.DataFrame:
    """Counts with eight noisy groups of rows."""
    profiles = RNG.dirichlet(np.full(columns, 0.3), 8)[RNG.integers(8, size=rows)]
    table = RNG.poisson(RNG.gamma(5, 60, (rows, 1)) * (profiles + 0.2 / columns))
    return pd.DataFrame(table).add_prefix("c").add_prefix("r", axis=0)


def prose(size: int) -> str:
    """Zipf-distributed words of random letters."""
    letters = RNG.permutation(list("abcdefghijklmnopqrstuvwxyz"))
    words = ["".join(RNG.choice(letters[:18], RNG.integers(2, 9))) for _ in range(3000)]
    return " ".join(words[rank % 3000] for rank in RNG.zipf(1.2, size // 4))[:size]


def command_cases(folder: Path, scale: int) -> dict[str, list[object]]:
    responses = pd.read_parquet(RESULTS / "tidy/responses.parquet")
    chosen = [str(number) for number in range(50, 50 + scale)]
    responses[responses["language"].isin(chosen)].to_csv(naming := folder / "naming.csv")
    counts(33 * scale, 40).to_csv(small := folder / "small.csv")
    counts(200 * scale, 20).to_csv(large := folder / "large.csv")
    texts = [folder / f"text{number}.txt" for number in range(10)]
    for text in texts:
        text.write_text(prose(15_000 * scale))
    (book := folder / "book.txt").write_text(prose(500_000 * scale))
    return {
        "score (1 language)": ["score", naming],
        "score --plot --intervals": ["score", naming, "--intervals", "--plot", folder / "a.png"],
        "frontier (33 × 40)": ["frontier", small, "--out", folder / "out.csv"],
        "cluster (200 × 20, into 8 × 5)": ["cluster", large, "--rows", 8, "--columns", 5],
        "compress (0.5 MB)": ["compress", book, folder / "packed", "--force"],
        "decompress": ["decompress", folder / "packed", folder / "unpacked", "--force"],
        "identify (10 texts of 15 kB)": ["identify", *texts],
        "tree": ["tree", *texts],
        "init": ["init", folder / "study"],
        "--help": ["--help"],
    }


def commands() -> None:
    print(
        "\n| Command (usual input) | Time | Memory | Ten times the input | Memory |\n"
        + "|---" * 5
        + "|"
    )
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        usual, large = command_cases(Path(first), 1), command_cases(Path(second), 10)
        for name in usual:
            command(*usual[name])
            row(name, command(*usual[name]), command(*large[name]))


def function_cases(scale: int) -> dict[str, Callable[[], object]]:
    size = 33 * scale
    need, points = RNG.dirichlet(np.ones(size)), RNG.random((size, 2))
    meanings = fewwords.gaussian_meanings(points, 0.01)
    traced, encoder = fewwords.frontier(need, meanings), RNG.dirichlet(np.full(8, 0.2), size)
    table = counts(100 * scale, 20).to_numpy()
    joint = fewwords.Joint.from_array(table, ["row", "column"])
    graphs = fewwords.Specification.symmetric("row", "column", (8, 5))
    return {
        "frontier (33 meanings)": lambda: fewwords.frontier(need, meanings),
        "Frontier.fit": lambda: traced.fit(encoder),
        "Frontier.optimality": lambda: traced.optimality(3),
        "gnid": lambda: fewwords.gnid(encoder, encoder[::-1], need),
        "nid": lambda: fewwords.nid(encoder, encoder[::-1], need),
        "gaussian_meanings": lambda: fewwords.gaussian_meanings(points, 0.01),
        "complexity": lambda: fewwords.complexity(encoder, need),
        "accuracy": lambda: fewwords.accuracy(encoder, need, meanings),
        "entropy": lambda: fewwords.entropy(meanings),
        "kl_divergence": lambda: fewwords.kl_divergence(meanings, meanings[::-1]),
        "mutual_information (100 × 20)": lambda: fewwords.mutual_information(table / table.sum()),
        "multi_information": lambda: fewwords.multi_information(joint),
        "graph_information": lambda: fewwords.graph_information(joint, {"row": "column"}),
        "graph_distance": lambda: fewwords.graph_distance(joint, {"row": "column"}),
        "cluster": lambda: fewwords.cluster(joint, graphs),
        "anneal": lambda: fewwords.anneal(joint, graphs, beta=20),
        "agglomerate": lambda: fewwords.agglomerate(joint, graphs),
    }


def function(call: Callable[[], object]) -> str:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * timed(call)[0]:,.1f} ms | {peak / 1e6:.0f} MB"


def functions() -> None:
    print(
        "\n| Function (usual input) | Time | Arrays | Ten times the input | Arrays |\n"
        + "|---" * 5
        + "|"
    )
    usual, large = function_cases(1), function_cases(10)
    for name in usual:
        row(name, function(usual[name]), function(large[name]))


if __name__ == "__main__":
    for part in (targets, commands, functions):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
