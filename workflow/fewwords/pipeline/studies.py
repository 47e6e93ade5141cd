"""The studies, as each declares itself in its folder's ``study.yaml``."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from fewwords.pipeline.project import PACKAGE, read_yaml


@dataclass(frozen=True)
class Study:
    """What a study says of itself. Its name is that of its folder, rule file and target."""

    name: str
    title: str
    question: str
    citation: str
    """The work that it rests on, as a sentence would name it."""
    bibtex: str = ""
    order: int = 100
    """Its place in the report. Its rules may use the names of rule files that come before it."""
    claims: bool = True
    """Whether it measures ``findings.parquet``, to be set beside published values."""
    explorer: bool = False
    """Whether its folder has ``explorer.html`` and ``.js``, for ``explorers/NAME.json``."""
    tables: dict[str, list[str]] = field(default_factory=dict)
    """Its tables in the report, each with patterns of the ids of the claims that rest on it."""
    follows_data: list[str] = field(default_factory=list)
    """Patterns of its results that follow the raw data row by row without reading it themselves."""

    @property
    def folder(self) -> Path:
        return PACKAGE / "studies" / self.name


@cache
def studies() -> dict[str, Study]:
    """Every study by name, in order."""
    files = sorted(PACKAGE.glob("studies/*/study.yaml"))
    declared = (Study(file.parent.name, **read_yaml(file)) for file in files)
    return {study.name: study for study in sorted(declared, key=lambda study: study.order)}


def title_of(name: str) -> str:
    """A study's title. A user's domain goes by its name."""
    return studies()[name].title if name in studies() else name
