"""Making the results folder ready for a run, which deletes only what the workflow wrote."""

import atexit
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from fewwords.errors import InputError
from fewwords.locks import LockedError, locked
from fewwords.pipeline.jobs import LOG_HEAD, Job
from fewwords.pipeline.records import all_records, is_as_written, read_record, record_path

# What Snakemake and file browsers leave in a folder.
_LITTER = {".snakemake_timestamp", ".DS_Store", "Thumbs.db"}
_DRAFTS = ".writing-????????"
_MOST_SHOWN = 10


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be written to or, if it is new, made."""
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"cannot write in {existing.resolve()}; choose a folder that is writable")


def lock(results: Path) -> None:
    """Have ``results`` to ourselves until this process ends, however it ends."""
    held = ExitStack()
    atexit.register(held.close)
    try:
        held.enter_context(locked(results, wait=False))
    except LockedError:
        raise InputError(f"another run is writing to {results}; wait for it to end") from None


def check_replaceable(
    results: Path, outputs: Iterable[Path], jobs: Iterable[Job], interrupted: Collection[Path]
) -> list[Path]:
    """Refuse to go on if making ``outputs``, or the logs of ``jobs``, would lose a user's file.

    A record may be damaged, and a killed run of version 0.1.0 may have left a log or a file without
    its record. Such files are probably ours, and are returned to be set aside, not deleted.
    """
    foreign, unfinished = list[Path](), list[Path]()
    unknown = [job.log for job in jobs if not _is_our_log(results, job)]
    for output in outputs:
        check_writable(output.parent)
        unrecorded = [file for file in _files_at(output) if not is_as_written(results, file)]
        (unfinished if output in interrupted else foreign).extend(unrecorded)
        if record_path(results, output).exists() and not read_record(results, output):
            unknown.append(record_path(results, output))
    if unknown and not unfinished and not all_records(results):
        # The workflow has never written here.
        foreign += unknown
    if foreign:
        raise InputError(_refusal(results, sorted(foreign)))
    return unfinished + unknown


def _files_at(path: Path) -> list[Path]:
    """What deleting ``path`` would take with it, but for litter and drafts."""
    if path.is_symlink() or not path.is_dir():
        return [path] if os.path.lexists(path) else []
    members = (member for member in path.iterdir() if member.name not in _LITTER)
    return [file for one in members if not _is_draft(one) for file in _files_at(one)]


def _is_draft(path: Path) -> bool:
    """Whether a killed job left this folder, with at most the one file that it was writing."""
    return path.match(_DRAFTS) and path.is_dir() and len(_names_under(path)) <= 1


def _names_under(folder: Path) -> set[str]:
    return {path.name for path in folder.rglob("*") if not path.is_dir()}


def _is_our_log(results: Path, job: Job) -> bool:
    told = job.log.read_bytes() if job.log.is_file() else b""
    if not told or told.startswith(LOG_HEAD.encode()):
        return True
    # Those of version 0.1.0 have no heading.
    return bool(job.error()) or any(read_record(results, output) for output in job.outputs)


def _refusal(results: Path, files: list[Path]) -> str:
    lines = ["nothing was run, because these files would be lost:"]
    for file in files[:_MOST_SHOWN]:
        changed = read_record(results, file)
        fault = "has changed since it was written" if changed else "has no record of being ours"
        lines.append(f"  {file} {fault}")
    if len(files) > _MOST_SHOWN:
        lines.append(f"  and {len(files) - _MOST_SHOWN} more")
    lines.append("Move or delete them, or choose another folder with --config results=FOLDER.")
    return "\n".join(lines)


def tidy(
    results: Path, outputs: Iterable[Path], doubtful: Iterable[Path], outdated: Iterable[Path]
) -> list[str]:
    """Clear away what earlier runs left, and say what was moved or removed."""
    _clear_drafts(results, outputs)
    notes = [
        f"Moved {file}, which fewwords may not have written, to {_set_aside(results, file)}"
        for file in doubtful
    ]
    for path in outdated:
        if _remove_outdated(results, path):
            notes.append(f"Removed the outdated results in {path}")
    return notes


def _set_aside(results: Path, file: Path) -> Path:
    """Move a file to where no job writes, and return its new path."""
    folders = (results / "logs" / "set_aside" / str(number) for number in count(1))
    places = (folder / file.relative_to(results) for folder in folders)
    place = next(place for place in places if not os.path.lexists(place))
    place.parent.mkdir(parents=True, exist_ok=True)
    return file.rename(place)


def _clear_drafts(results: Path, outputs: Iterable[Path]) -> None:
    """Delete what killed jobs left half written of ``outputs`` and of their records."""
    files = {file for output in outputs for file in (output, record_path(results, output))}
    for folder in {file.parent for file in files}:
        for draft in filter(_is_draft, folder.glob(_DRAFTS)):
            if all(folder / name in files for name in _names_under(draft)):
                shutil.rmtree(draft)


def _remove_outdated(results: Path, path: Path) -> bool:
    """Delete the files at ``path`` that the workflow wrote, and say whether there were any."""
    ours = [file for file in _files_at(path) if is_as_written(results, file)]
    for file in ours:
        file.unlink()
        record_path(results, file).unlink()
    if ours and path.is_dir():
        (path / ".snakemake_timestamp").unlink(missing_ok=True)
        for folder in sorted([path, *path.rglob("*")], reverse=True):
            with suppress(OSError):  # It is a user's file, or holds one.
                folder.rmdir()
    return bool(ours)
