"""Time every target, command and public function, with peak memory.

Usage: python benchmarks/everything.py [SECTION ...] [--only TEXT]

  release    `color` and the default run, as ratios to release 0.1.0
  targets    each study, then the report, a whole run and the runs that follow one
  domains    the examples and the optional targets, and generated domains
  library    the labelled library, with ten times the languages, the speakers or the meanings
  functions  paradigms, the survey's chips and plain arrays
  scoring    each option of `fewwords score`
  commands   the other commands

The first three time the last commit, in a new folder, on the clock and on two cores, compilation
included. They copy data/raw/, so run the workflow once first. The others give processor time, once
caches exist, on generated inputs of the usual size and of ten times that. Set
OPENBLAS_NUM_THREADS=1 for them, since idle threads would count as processor time.
"""

import argparse
import os
import shutil
import subprocess
import tarfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

import inputs
import workloads
from fewwords.pipeline.studies import studies
from meters import Cost, call, command

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "23170f8"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


class Checkout:
    """A commit's files with the raw data, and neither results nor caches."""

    def __init__(self, folder: Path, commit: str) -> None:
        self.folder = folder
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        shutil.copytree(ROOT / "data/raw", folder / "data/raw")

    def __call__(self, *words: object) -> Cost:
        places = {"PYTHONPATH": "workflow", "FEWWORDS_CACHE": "cache", "NUMBA_CACHE_DIR": "numba"}
        own = {variable: str(self.folder / place) for variable, place in places.items()}
        return command(*words, waiting=True, cwd=self.folder, env=os.environ | own)

    def run(self, *words: object) -> Cost:
        return self("run", *words, "--cores", 2)


@contextmanager
def checked_out(commit: str = "HEAD") -> Iterator[Checkout]:
    with TemporaryDirectory() as folder:
        yield Checkout(Path(folder), commit)


def release(only: str) -> None:
    heading("Target", "Release 0.1.0", "Now", "Ratio of the times")
    for target in (target for target in ("color", "all") if only in target):
        costs = []
        for commit in (RELEASE, "HEAD"):
            with checked_out(commit) as checkout:
                costs.append(checkout.run(target))
        row(f"`{target}`", *costs, f"{costs[1].seconds / costs[0].seconds:.2f}")


def targets(only: str) -> None:
    """Each study is timed without those that it builds on, unless ``only`` leaves them out."""
    heading("Target", "Time, and the largest job")
    with checked_out() as checkout:
        for study in (study for study in studies() if only in study):
            row(f"`{study}`", checkout.run(study))
        if only:
            return
        row("the report", checkout.run())
        row("nothing to do", checkout.run())
        row("`fewwords audit`", checkout("audit"))
        row("`fewwords audit --trace`", checkout("audit", "--trace", "color/table1.parquet"))
        shutil.copy(ROOT / "examples/color/fieldwork.csv", checkout.folder / "data/languages")
        row("the default run, after adding a language", checkout.run())


def generated_domain(folder: Path, size: inputs.Size) -> list[object]:
    name, points = "made_" + "_".join(map(str, size)), inputs.points(size.meanings)
    files = {"coordinates": folder / f"{name}_points.csv", "naming": folder / f"{name}.csv"}
    points.to_csv(files["coordinates"])
    inputs.responses(points, size.languages, size.speakers).to_csv(files["naming"], index=False)
    entry = {key: str(path) for key, path in files.items()} | {"width": 2 * workloads.WIDTH}
    (settings := folder / f"{name}.yaml").write_text(yaml.safe_dump({"domains": {name: entry}}))
    return [name, "--configfile", settings]


def domains(only: str) -> None:
    """`compression_language_model` is left out, since it times a downloaded model."""
    heading("Target", "Time, and the largest job")
    with checked_out() as checkout:
        examples = {"containers": "domains", "pronouns": "domains", "two_groups": "domains"}
        examples |= {"multivariate": "multivariate_own", "game": "game"}
        runs: dict[str, list[object]] = {
            f"examples/{example}": [target, "--configfile", f"examples/{example}/config.yaml"]
            for example, target in examples.items()
        }
        runs["the demo"] = ["--configfile", "config/demo.yaml"]
        runs["`berlin_kay`"] = ["berlin_kay"]
        typology, experiment = inputs.Size(300, 1, 12), inputs.Size()
        larger = (experiment.tenfold(dimension) for dimension in experiment._fields)
        for size in (typology, typology.tenfold("languages"), experiment, *larger):
            name = "{:,} languages × {} speakers × {} meanings".format(*size)
            runs[name] = generated_domain(checkout.folder, size)
        chosen = {name: words for name, words in runs.items() if only in name}
        # The first run also compiles, and the others do not.
        row(
            "a first domain", checkout.run(*generated_domain(checkout.folder, inputs.Size(5, 3, 8)))
        )
        for name, words in chosen.items():
            row(name, checkout.run(*words))


def compare_calls(only: str, warming: workloads.Calls, *sizes: workloads.Calls) -> None:
    for name in (name for name in warming if only in name):
        warming[name]()
        row(name, *(call(calls[name]) for calls in sizes))


def library(only: str) -> None:
    usual = inputs.Size()
    larger = [usual.tenfold(dimension) for dimension in usual._fields]
    title = "{} languages × {} speakers × {} meanings".format(*usual)
    heading("Function", title, *(f"Ten times the {dimension}" for dimension in usual._fields))
    compare_calls(only, *map(workloads.library, [inputs.Size(5, 4, 20), usual, *larger]))


def functions(only: str) -> None:
    heading("Function (usual input)", "Time and memory", "Ten times the input")
    for calls in (workloads.typology, workloads.chips, workloads.arrays):
        compare_calls(only, *map(calls, (1, 1, 10)))


def compare_commands(only: str, make: Callable[[Path, int], Mapping[str, list[object]]]) -> None:
    heading("Command (usual input)", "Time and memory", "Ten times the input")
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        usual, large = make(Path(first), 1), make(Path(second), 10)
        for name in (name for name in usual if only in name):
            command(*usual[name])
            row(name, command(*usual[name]), command(*large[name]))


def scoring(only: str) -> None:
    compare_commands(only, workloads.scoring)


def commands(only: str) -> None:
    compare_commands(only, workloads.commands)


SECTIONS = {
    section.__name__: section
    for section in (release, targets, domains, library, functions, scoring, commands)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="by default, all")
    parser.add_argument("--only", default="", metavar="TEXT", help="rows with this in their name")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"{', '.join(unknown)} is not among {', '.join(SECTIONS)}")
    for name in arguments.sections or SECTIONS:
        SECTIONS[name](arguments.only)
