"""What the report takes from each study's folder."""

import hashlib

from fewwords.files import checksum
from fewwords.pipeline.project import PACKAGE
from fewwords.pipeline.studies import studies

ASSETS = PACKAGE / "report" / "assets"


def sections_of(names: list[str]) -> dict[str, dict[str, str]]:
    """The heading of each of these studies, in the report's order."""
    return {
        name: {"title": study.title, "question": study.question, "citation": study.citation}
        for name, study in studies().items()
        if name in names
    }


def templates_digest(names: list[str]) -> str:
    """Changes with the page's own templates, and with these studies' explorers."""
    explored = [studies()[name].folder for name in names if studies()[name].explorer]
    files = [folder / f"explorer.{suffix}" for folder in explored for suffix in ("html", "js")]
    files += sorted(ASSETS.glob("[!.]*"))
    return hashlib.sha256("".join(map(checksum, files)).encode()).hexdigest()[:16]
