"""Assembling the page from claims, figures and the explorers' data."""

import base64
import io
import json
from collections import defaultdict
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image
from plotly.offline import get_plotlyjs

from fewwords import __version__
from fewwords.claims import shown_here, shown_tolerance, tally_sentence
from fewwords.pipeline.project import PACKAGE
from fewwords.report.sections import ASSETS

_WIDEST = 1400


def _figure(path: Path, results: Path) -> dict[str, object]:
    """WebP is a third of the size of PNG."""
    with Image.open(path) as source:
        caption, image = source.info.get("Description", ""), source.convert("RGB")
    image.thumbnail((_WIDEST, 10 * _WIDEST))
    image.save(packed := io.BytesIO(), "WEBP", quality=85, method=1)
    data = base64.b64encode(packed.getvalue()).decode()
    return {"data": data, "size": image.size, "caption": caption, "file": path.relative_to(results)}


def build(
    claims: pd.DataFrame,
    figures: list[Path],
    explorers: list[Path],
    sections: dict[str, dict[str, str]],
    results: str,
    synthetic: bool,
    missing: dict[str, str] | None = None,
) -> str:
    """The page, with everything that it shows inside it.

    ``missing`` gives the studies that could not be finished, each with the reason.
    """
    by_study = defaultdict(list)
    for path in figures:
        by_study[path.relative_to(results).parts[0]].append(_figure(path, Path(results)))
    loader = FileSystemLoader([ASSETS, PACKAGE / "studies"])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return environment.get_template("page.html").render(
        sections=sections,
        missing=missing or {},
        claims={
            study: rows.to_dict("records") for study, rows in claims.groupby("study", sort=False)
        },
        tally=tally_sentence(claims),
        tallies={study: tally_sentence(rows) for study, rows in claims.groupby("study")},
        figures=by_study,
        explorers={path.stem: json.loads(path.read_bytes()) for path in explorers},
        plotly=get_plotlyjs(),
        shown_here=shown_here,
        shown_tolerance=shown_tolerance,
        synthetic=synthetic,
        version=__version__,
    )
