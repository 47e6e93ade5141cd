"""The authors' five workbooks, their Finnish word list and their language list, as tidy tables."""

import csv
import re
from pathlib import Path

import pandas as pd

from fewwords.pipeline.fetch import raw_file
from fewwords.studies.demonstratives.paradigm import DISTANCES, ORIENTATIONS, PARADIGM, paradigms_of
from fewwords.tables import Table

REGIONS = ("africa", "americas", "asia", "europe", "oceania")
FINNISH = {
    "place": ("täällä", "siellä", "tuolla"),
    "goal": ("tänne", "sinne", "tuonne"),
    "source": ("täältä", "sieltä", "tuolta"),
}
_MODELLED = ("SI", "place")
# Footnote numbers, morpheme boundaries, and placeholders for a verb, a noun or any word.
_MARKS = re.compile(r"[\d\-./:;<=>·*VNX]")

FORMS = Table(
    "One form in one cell of a language's table.",
    language="the language",
    row="the row of the file",
    level="the row's type, as the file has it",
    modality="what the contrast of distance is anchored to; SI for interrogatives",
    distance="D1 (near) to D3 (far); null for rows that the study does not use",
    orientation="place, goal or source",
    written="the cell as the file has it",
    form="the cleaned form; null for an empty cell",
)
LANGUAGES = Table(
    "One language of the survey.",
    language="the language",
    region="the workbook that holds it",
    included="whether the study uses it",
    reason="why it was dropped; empty if it was not",
    distances="how many of D1 to D3 it lists",
    paradigm=f"{PARADIGM}; null if dropped",
    alternative_paradigm="the same, when two distances count as D1 = D2 and D3",
    family="its Glottolog family",
    latitude="[degrees north]",
    longitude="[degrees east]",
)
COUNTS = Table(
    "How often one Finnish demonstrative occurs in the Lexiteria word list.",
    distance="D1 (near) to D3 (far)",
    orientation="place, goal or source",
    word="the Finnish word",
    count="its first count in the list",
)


def tidy_survey(sources: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tidy tables of the raw files."""

    def raw(name: str) -> Path:
        return raw_file(sources, f"demonstratives/{name}")

    rows = pd.concat(read_workbook(raw(f"{name}.xlsx")).assign(region=name) for name in REGIONS)
    forms = forms_of(rows)
    languages = languages_of(rows, forms).join(_places(raw("language_info.csv")), on="language")
    return {
        "forms": FORMS(forms),
        "languages": LANGUAGES(languages),
        "counts": COUNTS(read_counts(raw("finnish_freqs.csv"))),
    }


def _name(title: str) -> str:
    """A language's name, without the tag before it or the family and credits after it."""
    return " ".join(re.sub(r"\[.*?\]|\(.*", "", title).split())


def read_workbook(path: Path) -> pd.DataFrame:
    """A workbook's rows. One with no type lists more variants of the row above."""
    # "nan" and "NA" are forms.
    rows = pd.read_excel(path, engine="calamine", dtype=str, keep_default_na=False, na_values=[""])
    rows = rows.rename(columns=str.lower).rename(columns={"type": "level"})
    rows["language"], rows["row"] = rows["language"].map(_name), rows.index + 2
    rows[["level", "modality"]] = rows.groupby("language")[["level", "modality"]].ffill()
    return rows[["language", "row", "level", "modality", *ORIENTATIONS]]


def variants(cell: str) -> list[str]:
    """A cell's cleaned forms. What is in parentheses is optional.

    >>> variants("1a(-gee)")
    ['agee', 'a']
    """
    form = _MARKS.sub("", cell)
    spellings = (re.sub(optional, "", form).strip() for optional in (r"[()]", r"\(.*\)"))
    return list(dict.fromkeys(filter(None, spellings)))


def forms_of(rows: pd.DataFrame) -> pd.DataFrame:
    """One row per form."""
    kept = ["language", "row", "level", "modality"]
    cells = rows.melt(kept, list(ORIENTATIONS), var_name="orientation", value_name="written")
    distance = cells["level"].str.removesuffix(" A")
    cells["distance"] = distance.where(distance.isin(DISTANCES))
    cells["form"] = cells["written"].fillna("").map(variants)
    forms = cells.explode("form").astype({"form": "str"})
    return forms.sort_values(["language", "row"], kind="stable")


def languages_of(rows: pd.DataFrame, forms: pd.DataFrame) -> pd.DataFrame:
    """Each language with its paradigm, or with the reason why it has none."""
    languages = rows[["language", "region"]].drop_duplicates().set_index("language")
    others = rows[~rows["modality"].isin(_MODELLED)].groupby("language")["modality"]
    kinds = others.agg(lambda modalities: ", ".join(modalities.unique()))
    languages["reason"] = ("Has rows whose modality is " + kinds).reindex(
        languages.index, fill_value=""
    )
    languages["included"] = languages["reason"] == ""
    languages["distances"] = forms.groupby("language")["distance"].nunique()
    used = forms[forms["distance"].notna() & forms["language"].map(languages["included"])]
    languages["paradigm"] = pd.Series(paradigms_of(used, "far"))
    languages["alternative_paradigm"] = pd.Series(paradigms_of(used, "near"))
    return languages.reset_index()


def _places(path: Path) -> pd.DataFrame:
    # A column that is not used here has bytes that are not UTF-8.
    places = pd.read_csv(path, encoding_errors="replace").rename(columns={"family_name": "family"})
    return places.set_index(places["language"].map(_name))[["family", "latitude", "longitude"]]


def read_counts(path: Path) -> pd.DataFrame:
    """The nine words' counts. Some words recur further down the list, and some hold a comma."""
    with path.open(encoding="utf-8", newline="") as file:
        first = {row[0]: row[-1] for row in reversed(list(csv.reader(file)))}
    return pd.DataFrame(
        {"distance": distance, "orientation": name, "word": word, "count": int(first[word])}
        for distance, words in zip(DISTANCES, zip(*FINNISH.values(), strict=True), strict=True)
        for name, word in zip(FINNISH, words, strict=True)
    )
