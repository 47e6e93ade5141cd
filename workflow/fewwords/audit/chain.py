"""The chain of files from a result back to the raw data."""

from collections.abc import Iterator
from pathlib import Path

from fewwords.audit.integrity import current_checksum
from fewwords.audit.results import Origin, Results
from fewwords.errors import InputError


def chain(results: Results, file: Path) -> Iterator[str]:
    """Indented lines: each file, the step and settings that made it, and then its own origins."""
    known = {path.resolve(): path for path in results.files}
    path = known.get(file.resolve()) or known.get((results.folder / file).resolve())
    if path is None or (record := results.record(path)) is None:
        raise InputError(f"{file} is not a recorded result in {results.folder}")
    return _lines(results, Origin(path, record["sha256"]), "", set())


def _lines(results: Results, origin: Origin, indent: str, seen: set[Path]) -> Iterator[str]:
    now = current_checksum(origin.path, origin.checksum_of)
    state = "" if now == origin.sha256 else "  CHANGED" if now else "  not at hand"
    if origin.path in seen:
        yield f"{indent}{origin.path}{state}  (see above)"
        return
    seen.add(origin.path)
    yield f"{indent}{origin.path}  sha256 {origin.sha256[:12]}{state}"
    if record := results.record(origin.path):
        settings = "".join(f", {key}={value}" for key, value in record["settings"].items())
        yield f"{indent}  by {record['step']} (version {record['version']}){settings}"
        for earlier in results.origins(origin.path):
            yield from _lines(results, earlier, indent + "  | ", seen)
