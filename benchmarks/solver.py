"""The solver beside release 0.1.0 and the textbook method, on one core.

Usage: python benchmarks/solver.py [sizes] [wide] [color]

The release comes from git. Each version runs in a process of its own, and the two take turns. Times
are the least CPU time of a few runs, after compilation. None of these problems was used to choose
the solver's constants. Excess is in bits of F/β. `color` needs `snakemake --cores all color`.
"""

import os

# Before NumPy loads, here and in the two workers.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import io
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

import families
from textbook import best_restart, textbook_frontier

ROOT, RELEASE = Path(__file__).resolve().parents[1], "23170f8"
FAMILIES = families.plane, families.line, families.features, families.table
SEEDS = 101, 102
COLOR_CASES = ("fold2", 64), ("fold4", 36), ("random7", 100), ("fold5", 20)


class Run(NamedTuple):
    seconds: float
    beta: np.ndarray
    cost: np.ndarray
    accuracy: np.ndarray
    bounds: list[float]

    def at(self, betas):
        return self.cost[np.searchsorted(self.beta, betas)]


def use(folder):
    sys.path.insert(0, str(folder))
    import fewwords

    assert Path(fewwords.__file__).is_relative_to(folder)
    fewwords.frontier(*families.plane(4, 0))


def trace(*problem, strict=False, bounded=()):
    import fewwords

    start = time.process_time()
    traced = fewwords.frontier(*problem, strict=strict, progress=False)
    seconds = time.process_time() - start
    cost = traced.complexity / traced.beta - traced.accuracy
    return Run(seconds, traced.beta, cost, traced.accuracy, list(map(traced.optimality, bounded)))


def race(versions, turns, *problem, **options):
    """The fastest run of the release, and of this checkout."""
    runs = [
        [version.submit(trace, *problem, **options).result() for version in versions]
        for _ in range(turns)
    ]
    return [min(own, key=lambda run: run.seconds) for own in zip(*runs, strict=True)]


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def sizes(versions):
    """Default frontiers. Each excess is the most by which that version is above the other."""
    header("Meanings", "0.1.0", "Now", "Ratio", "Range", "Excess of 0.1.0", "Excess now")
    for count in (4, 12, 32, 45, 60, 120, 330):
        seeds = SEEDS if count < 40 else SEEDS[:1]
        pairs = [race(versions, 3, *family(count, seed)) for family in FAMILIES for seed in seeds]
        seconds = np.array([[run.seconds for run in pair] for pair in pairs])
        ratios = seconds[:, 0] / seconds[:, 1]
        excess = np.concatenate([new.at(old.beta) - old.cost for old, new in pairs])
        times = (f"{median * 1000:.1f} ms" for median in np.median(seconds, axis=0))
        spread = f"{np.median(ratios):.1f}×", f"{ratios.min():.1f}–{ratios.max():.1f}"
        row(count, *times, *spread, f"{-excess.min():.0e}", f"{excess.max():.0e}")


def wide(versions):
    """Both versions against random restarts, at the β where they differ most and at jumps."""
    header("Table", "0.1.0", "Now", "Excess of 0.1.0", "Excess now", "False bounds of 0.1.0", "Now")
    for seed, count in enumerate((8, 12, 16, 24, 32, 44, 60, 80), start=SEEDS[0]):
        problem = families.wide(count, seed)
        old, new = race(versions, 1, *problem)
        steep = np.argsort(np.diff(new.accuracy[np.searchsorted(new.beta, old.beta)]))[-2:]
        apart = np.argsort(np.abs(old.cost - new.at(old.beta)))[-2:]
        betas = old.beta[np.unique([*steep, *(steep + 1), *apart])]
        runs = race(versions, 1, *problem, bounded=betas)
        best = np.min([best_restart(*problem, betas, 9, 200), old.at(betas), new.at(betas)], axis=0)
        excess = [run.at(betas) - best for run in runs]
        false = [
            (gap > np.add(run.bounds, 1e-7)).sum() for gap, run in zip(excess, runs, strict=True)
        ]
        times = (f"{run.seconds * 1000:.0f} ms" for run in runs)
        row(
            "{} × {}".format(*problem[1].shape),
            *times,
            *(f"{gap.max():.0e}" for gap in excess),
            *false,
        )


def color(versions):
    """The paper's 1,500 β. Each excess is over the textbook method: the worst, and the mean."""
    from cases import color_domain, paper_betas

    betas = paper_betas()
    names = "Textbook", "0.1.0", "Now", "To textbook", "To 0.1.0", "Excess of 0.1.0", "Excess now"
    header("Need", "σ²", "Mode", *names)
    for need, variance in COLOR_CASES:
        domain, start = color_domain(need, variance), time.process_time()
        complexity, accuracy = textbook_frontier(domain.need, domain.meanings, betas)
        slow = time.process_time() - start
        for mode in ("default", "strict"):
            runs = race(versions, 3, domain.need, domain.meanings, betas, strict=mode == "strict")
            old, new = (run.seconds for run in runs)
            excess = (run.cost - (complexity / betas - accuracy) for run in runs)
            times = f"{slow:.1f} s", f"{old:.2f} s", f"{new:.2f} s"
            ratios = f"{slow / new:.0f}×", f"{old / new:.1f}×"
            row(
                need,
                variance,
                mode,
                *times,
                *ratios,
                *(f"{e.max():.0e}, {e.mean():.0e}" for e in excess),
            )


def main(names):
    archive = ["git", "archive", "--format=zip", f"{RELEASE}:workflow"]
    with TemporaryDirectory() as release:
        zipfile.ZipFile(io.BytesIO(subprocess.check_output(archive, cwd=ROOT))).extractall(release)
        old, new = (
            ProcessPoolExecutor(1, get_context("spawn"), use, (folder,))
            for folder in (Path(release), ROOT / "workflow")
        )
        with old, new:
            for part in (sizes, wide, color):
                if part.__name__ in names or not names:
                    part((old, new))


if __name__ == "__main__":
    main(sys.argv[1:])
