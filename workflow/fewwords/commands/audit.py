"""Check a results folder, or trace one result back to the raw files.

The exit status is 1 if any check fails. Results that were made by other code are named, but pass.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from fewwords.printing import printable

if TYPE_CHECKING:
    from fewwords.audit.results import Results

_MOST_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=Path("results"),
        help="default: results",
    )
    parser.add_argument(
        "--trace", metavar="FILE", type=Path, help="print this result's chain instead"
    )


def run(arguments: argparse.Namespace) -> int:
    from fewwords.audit import integrity, naming
    from fewwords.audit.chain import chain
    from fewwords.audit.results import Results

    results = Results(arguments.folder)
    if arguments.trace:
        print("\n".join(map(printable, chain(results, arguments.trace))))
        return 0

    print(f"{len(results.files)} files in {results.folder}")
    checks = [
        integrity.files_are_as_written,
        integrity.inputs_are_unchanged,
        integrity.distributions_sum_to_one,
        integrity.verdicts_follow_from_values,
        naming.scores_follow_from_responses,
        naming.languages_lie_within_frontiers,
        naming.folds_did_not_see_their_languages,
        naming.summaries_agree,
    ]
    failed = sum(not _passes(check, results) for check in checks)
    _compare_code(results)
    if failed:
        print(
            f"{failed} of {len(checks)} checks failed. Running the workflow again renews stale "
            "files. Move or delete any others at fault first."
        )
    return int(failed > 0)


def _compare_code(results: "Results") -> None:
    """Other code is no fault in the folder, which may be an old paper's supplement."""
    from fewwords.audit.integrity import made_by_other_code

    if not (files := made_by_other_code(results)):
        print("ok      Every file was made by the code that is installed")
        return
    places = dict.fromkeys(file.relative_to(results.folder).parts[0] for file in files)
    print(
        f"OLD     Files made by other code than is installed: {len(files)} of {len(results.files)}"
    )
    print(f"        They are in {printable(', '.join(places))}.")
    print("        Running the workflow again renews them, if your settings still ask for them.")


def _passes(check: Callable[["Results"], Iterator[str]], results: "Results") -> bool:
    faults: list[str] = []
    try:
        faults.extend(check(results))
    # A damaged table can break a check in any way, and the other checks must still run.
    except (ValueError, LookupError, TypeError) as error:
        faults.append(f"the check could not finish: {error}")
    print(f"{'FAILED' if faults else 'ok':6}  {check.__doc__}")
    for fault in faults[:_MOST_SHOWN]:
        print(f"        {printable(fault)}")
    if len(faults) > _MOST_SHOWN:
        print(f"        and {len(faults) - _MOST_SHOWN} more")
    return not faults
