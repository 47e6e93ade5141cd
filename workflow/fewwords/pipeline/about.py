"""``about/``, in which a results folder describes itself, as a paper's supplement must."""

import json
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import snakemake
import yaml

from fewwords import __version__
from fewwords.errors import InputError
from fewwords.files import checksum
from fewwords.pipeline.code import code_digest
from fewwords.pipeline.outcome import Outcome
from fewwords.pipeline.project import PROJECT
from fewwords.pipeline.records import Record, all_records, recorded
from fewwords.pipeline.settings import table_path
from fewwords.pipeline.sources import read_sources
from fewwords.pipeline.studies import Study, studies

_NAMES = ("README.txt", "settings.yaml", "references.bib")
_WIDTH = 100
_SETTINGS_HEAD = "# Every setting of the last run. Give this file to --configfile to repeat it.\n"
_SOFTWARE = f"""@misc{{fewwords,
  author = {{{{The fewwords contributors}}}},
  title = {{fewwords: information-bottleneck studies of naming, reproduced from raw data}},
  note = {{Version {__version__}}},
}}"""

Records = dict[Path, Record]


def about_files(results: Path) -> list[Path]:
    return [results / "about" / name for name in _NAMES]


def describe(outcome: Outcome, config: dict[str, Any], config_files: Iterable[Path]) -> None:
    """Write the folder's description. ``config_files`` are the user's, which the audit watches."""
    results = outcome.results
    files = about_files(results)
    records = all_records(results)
    before = [records.pop(file, {}) for file in files]
    used = _studies_used(results, records, config)
    collections = [file.stem for file in records if file.parent == results / "sources"]
    sections = [
        _overview(outcome, records, used, config["synthetic"]),
        _notes(records),
        _versions(records),
        _terms(results, records, collections, table_path(config["sources"])),
    ]
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    plain = json.loads(json.dumps(config))
    texts = [
        "\n\n".join(filter(None, map("\n".join, sections))) + "\n",
        _SETTINGS_HEAD + yaml.dump(plain, Dumper=dumper, sort_keys=False, allow_unicode=True),
        _references(used, collections),
    ]
    record = {
        "step": "pipeline.about:describe",
        "settings": {},
        "code": code_digest("pipeline.about"),
        "results": results.as_posix(),
        "synthetic": config["synthetic"],
        "version": __version__,
    }
    watched = {str(file): checksum(file) for file in config_files if file.is_file()}
    for file, text, old in zip(files, texts, before, strict=True):
        new = record | {"inputs": watched if file.name == "settings.yaml" else {}}
        content = text.encode(errors="backslashreplace")
        if not (new.items() <= old.items() and file.read_bytes() == content):
            file.unlink(missing_ok=True)
            with recorded(file, new) as draft:
                draft.write_bytes(content)


def _studies_used(results: Path, records: Records, config: dict[str, Any]) -> list[Study]:
    folders = {file.relative_to(results).parts[0] for file in records}
    # A user's domain is analysed by the color study's method.
    if folders & set(config["domains"]):
        folders.add("color")
    return [study for name, study in studies().items() if name in folders]


def _heading(title: str, explanation: str) -> list[str]:
    return [title, "-" * len(title), *textwrap.wrap(explanation, _WIDTH), ""]


def _tally(results: Path, files: Iterable[Path]) -> str:
    counts = Counter(file.relative_to(results).parts[0] for file in files)
    named = (f"{name}/ ({n})" if (results / name).is_dir() else name for name, n in counts.items())
    return ", ".join(named) or "none"


def _overview(
    outcome: Outcome, records: Records, used: list[Study], synthetic: bool
) -> Iterator[str]:
    results, current = outcome.results, set(outcome.current())
    yield from _heading(
        "About these results",
        f"They were made by fewwords{' from SYNTHETIC DATA, as a demonstration' * synthetic}. "
        "Beside this file, settings.yaml has every setting of the last run, and references.bib "
        "the works to cite. Each result has a record under provenance/, with its own settings, "
        "inputs and checksum, and `fewwords audit` checks them all.",
    )
    for study in used:
        if (results / study.name).is_dir():
            yield f"{study.name}/: {study.title}, after {study.citation}."
    checked = [file for file in records if file in current or file.parent in current]
    made = f"Files that the last run made or found up to date: {_tally(results, checked)}."
    yield from ["", textwrap.fill(made, _WIDTH)]
    if others := sorted(records.keys() - set(checked)):
        old = f"Files of earlier runs, whose settings may have differed: {_tally(results, others)}."
        yield textwrap.fill(old, _WIDTH)


def _notes(records: Records) -> Iterator[str]:
    notes = (note for record in records.values() for note in record.get("notes", ()))
    if distinct := dict.fromkeys(notes):
        yield from _heading("Notes", "What the jobs had to say about the files that they read.")
        yield from distinct


def _versions(records: Records) -> Iterator[str]:
    yield from _heading(
        "Versions", "The software that made the files. Each record has its own job's versions."
    )
    versions = defaultdict(set)
    for record in records.values():
        for name, version in record.get("versions", {"fewwords": record["version"]}).items():
            versions[name].add(version)
    versions["snakemake"].add(snakemake.__version__)
    for name in sorted(versions, key=lambda name: (name != "Python", name.casefold())):
        yield f"{name} {', '.join(sorted(versions[name]))}"


def _terms(results: Path, records: Records, collections: list[str], table: Path) -> Iterator[str]:
    if not collections:
        return
    yield from _heading(
        "Raw data and its terms",
        "The files under each collection were read straight from its raw files, or follow them row "
        "by row. Treat them as under the raw data's terms before you pass them on.",
    )
    readers = defaultdict(list)
    for file, record in records.items():
        for name in map(Path, record["inputs"]):
            if name.is_relative_to(record["results"]):
                readers[name.relative_to(record["results"])].append(file.relative_to(results))
    for collection in collections:
        direct = readers[Path("sources", f"{collection}.parquet")]
        derived, waiting = set[Path](), set(direct)
        while waiting:
            derived |= waiting
            waiting = {reader for name in waiting for reader in readers[name]} - derived
        users = {name.parts[0] for name in derived} & studies().keys()
        patterns = [pattern for name in users for pattern in studies()[name].follows_data]
        following = [name for name in derived if any(fnmatch(name.as_posix(), p) for p in patterns)]
        yield collection
        yield from (f"  Terms: {terms}" for terms in _licences(table, collection))
        yield from (f"  {name.as_posix()}" for name in sorted({*direct, *following}))


def _licences(table: Path, collection: str) -> list[str]:
    try:
        rows = read_sources(table, collection)
    except InputError:
        return [f"see sources/{collection}.parquet"]
    return list(dict.fromkeys(row.get("licence") or "not stated" for row in rows))


def _references(used: list[Study], collections: list[str]) -> str:
    """An entry of ``sources.bib`` has its collection's name as its key."""
    entries = (PROJECT / "config" / "sources.bib").read_text(encoding="utf-8").split("\n\n")
    data = [
        entry
        for entry in entries
        if (key := re.match(r"@\w+\{(\w+)", entry)) and key[1] in collections
    ]
    cited = [_SOFTWARE, *(study.bibtex for study in used), *data]
    return "\n\n".join(entry.strip() for entry in cited if entry) + "\n"
