"""Assembling the page from its sections."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fewwords import __version__
from fewwords.claims import CLAIMS, VERDICTS, tally, tally_sentence
from fewwords.pipeline.project import PACKAGE
from fewwords.pipeline.studies import studies
from fewwords.published import ROLES
from fewwords.report import scores, wording
from fewwords.report.embedding import import_map, sheet, stored_sheet
from fewwords.report.material import Material
from fewwords.report.sections import REPORT, folder_of

# What a section's template may set; docs/report.md says where each goes.
_PASSAGES = ("opening", "answer", "background", "caveat", "story", "method", "own_summary", "own")


@dataclass(frozen=True)
class Section:
    """A study or a domain, as written by its template."""

    material: Material
    passages: dict[str, str]
    parts: Any
    """The macros of ``parts.html``, bound to this section."""


def _environment(synthetic: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([REPORT / "templates", REPORT / "styles", PACKAGE / "studies"]),
        autoescape=True,
        undefined=StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    for helper in (
        wording.cell,
        wording.counted,
        wording.listed,
        wording.paragraphs,
        wording.percent,
        wording.references,
        scores.mean_scores,
        scores.with_intervals,
        scores.with_words,
        tally,
        tally_sentence,
    ):
        environment.filters[helper.__name__] = helper
    environment.globals |= {"synthetic": synthetic, "VERDICTS": VERDICTS, "ROLES": ROLES}
    return environment


def _section(environment: Environment, material: Material) -> Section:
    parts = environment.get_template("parts.html").make_module({"run": material})
    macros = {name: macro for name, macro in vars(parts).items() if not name.startswith("_")}
    own_text = f"{folder_of(material.name).name}/section.html"
    template = environment.select_template([own_text, "plain_section.html"])
    written = template.make_module({"run": material, **macros})
    passages = {name: getattr(written, name, "").strip() for name in _PASSAGES}
    return Section(material, passages, parts)


def build(
    files: list[Path],
    sections: dict[str, list[str]],
    results: str,
    synthetic: bool,
    missing: dict[str, str] | None = None,
) -> str:
    """The page, with everything that it shows inside it.

    ``sections`` has the files of each study and domain, and ``missing`` gives those that could not
    be finished, each with the reason.
    """
    environment, folder, missing = _environment(synthetic), Path(results), missing or {}
    readable = {file.relative_to(folder).as_posix() for file in files}
    materials = {name: Material(name, folder, own, readable) for name, own in sections.items()}
    shown = [material for name, material in materials.items() if name not in missing]
    written = [_section(environment, material) for material in shown]

    sheets = {file: stored_sheet(folder, file) for material in shown for file in material.tables}
    claims = None
    if judged := [material.table("claims") for material in shown if material.claims]:
        claims = pd.concat(judged, ignore_index=True)
        sheets["claims"] = sheet("claims.parquet", claims, CLAIMS.description, CLAIMS.columns)
    explored = [material for material in shown if material.explorer is not None]
    scripts = [(material.name, folder_of(material.name)) for material in explored]
    return environment.get_template("page.html").render(
        studies=[section for section in written if section.material.name in studies()],
        owned=[section for section in written if section.passages["own"]],
        missing={materials[name].title: reason for name, reason in missing.items()},
        claims=claims,
        sheets=sheets,
        explored=explored,
        modules=import_map([("report", REPORT / "scripts"), *scripts]),
        version=__version__,
    )
