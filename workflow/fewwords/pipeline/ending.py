"""The last words of a run: notes on users' files, headline results, faults, and where to look."""

from collections.abc import Iterator

from fewwords.pipeline.outcome import Outcome
from fewwords.pipeline.records import is_as_written, read_record
from fewwords.pipeline.studies import studies, title_of
from fewwords.printing import ERROR_MARK, printable

# With the few lines of progress and of headings, a run prints at most 40.
_ROOM = 26
_ROOM_FOR_ERRORS = 21


def ending(outcome: Outcome, left_out: list[str], account: str) -> str:
    """``left_out`` has the studies that a partial report lacks, and ``account`` Snakemake's log."""
    results = outcome.results
    if outcome.interrupted:
        return "Interrupted. Run the same command again to go on from here."
    errors = _errors(outcome, account)
    room = _ROOM - len(errors)
    headlines, notes = list(_headlines(outcome)), _notes(outcome)
    notes = _at_most(notes, max(room // 2, room - len(headlines)), f"{results}/about/README.txt")
    headlines = _at_most(headlines, room - len(notes), f"{results}/")

    lines = [_verdict(outcome)]
    for title, items in (("Notes:", notes), ("Results:", headlines)):
        if items:
            lines += [title, *(f"  {item}" for item in items)]
    lines += _places(outcome, left_out)
    if errors:
        lines += ["", *errors]
    return "\n".join(map(printable, lines))


def _verdict(outcome: Outcome) -> str:
    done = f"{len(outcome.finished):,} job{'s' * (len(outcome.finished) != 1)} finished"
    if outcome.unfinished:
        waiting = len(outcome.unfinished) - len(outcome.failed)
        return f"{done}, {len(outcome.failed)} failed, and {waiting} did not start."
    return f"{done}." if outcome.finished else "Nothing to be done."


def _at_most(lines: list[str], room: int, place: str) -> list[str]:
    if len(lines) <= room:
        return lines
    return [*lines[: room - 1], f"… and {len(lines) - room + 1:,} more; see {place}"]


def _notes(outcome: Outcome) -> list[str]:
    outputs = sorted(output for job in outcome.finished for output in job.outputs)
    records = (read_record(outcome.results, output) or {} for output in outputs)
    notes = (note for record in records for note in record.get("notes", ()))
    return list(dict.fromkeys([*outcome.notes, *notes]))


def _errors(outcome: Outcome, account: str) -> list[str]:
    silent = "stopped without saying why, as when memory or time runs out"
    told = [
        error or f"the job {job.rule} {silent}; see {job.log} and {account}"
        for job, error in outcome.failed.items()
    ]
    lines = "\n".join(ERROR_MARK + text for text in [*sorted(told), *outcome.errors]).splitlines()
    # Advice that several jobs give is said once, at the end.
    lines = list(reversed(dict.fromkeys(reversed(lines))))
    logs = f"{outcome.results}/logs/"
    if len(lines) > _ROOM_FOR_ERRORS:
        lines = [
            *(line for line in lines if not line.startswith(" ")),
            f"The details are in {logs}",
        ]
    return _at_most(lines, _ROOM_FOR_ERRORS, logs)


def _headlines(outcome: Outcome) -> Iterator[str]:
    results = outcome.results
    tables = [file for file in outcome.current() if file.parent.parent == results]
    order = {name: place for place, name in enumerate(studies())}
    # The user's own domains come first.
    for file in sorted(tables, key=lambda file: order.get(file.parent.name, -1)):
        record = read_record(results, file) or {}
        if record.get("headline") and is_as_written(results, file):
            title = title_of(file.parent.name)
            mark = " (synthetic data)" * record["synthetic"]
            yield f"{title}{mark}: {record['headline']} See {file.with_suffix('.md')}"


def _places(outcome: Outcome, left_out: list[str]) -> Iterator[str]:
    results, current = outcome.results, outcome.current()
    if current:
        yield f"Tables and figures are in {results}/, and about/ there says how they were made."
    if left_out:
        yield f"The report is {results / 'report.html'}. It lacks: {'; '.join(left_out)}."
    elif results / "report.html" in current:
        yield f"The report is {results / 'report.html'}"
