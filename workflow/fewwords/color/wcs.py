"""Reading the World Color Survey's files into tidy tables."""

import csv
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pandas as pd

from fewwords.naming.columns import CIELAB, LANGUAGE, RESPONSES, SOURCE
from fewwords.pipeline.fetch import RAW, raw_file
from fewwords.tables import Table

NO_RESPONSE = "*"

CHIPS = Table(
    "One Munsell chip of the survey.",
    chip="the chip's number in the survey",
    row="its grid row, A (lightest) to J",
    column="its grid column: 0 for neutrals, else 1 to 40 by hue",
    hue="Munsell hue; N for neutrals",
    value="Munsell value",
    chroma="Munsell chroma",
    **CIELAB,
)
LANGUAGES = Table(
    "One language of the survey.",
    **LANGUAGE,
    **SOURCE,
    iso="its ISO 639-3 code",
    family="its family",
    country="where it was surveyed",
    speakers="the number of speakers with a response",
)
SPEAKERS = Table(
    "One speaker of the survey. Two records that disagree count as none.",
    language=LANGUAGE["language"],
    speaker=RESPONSES.columns["speaker"],
    age="the age, if it is given as one number; otherwise null [years]",
    age_as_written="the age as the survey has it, such as 40+",
    sex="M or F; null if it is not given",
)
TERMS = Table(
    "One term that a language's speakers used.",
    language=LANGUAGE["language"],
    term="the abbreviation in the responses",
    transcription="the fieldworker's spelling; null if the survey's dictionary lacks it",
    responses="how often it was given",
)


def tidy_survey(sources: pd.DataFrame, raw: Path = RAW) -> dict[str, pd.DataFrame]:
    """The tidy tables of the real survey."""
    return read_survey(
        archive=raw_file(sources, "wcs/WCS-Data-20110316.zip", raw),
        chips=raw_file(sources, "wcs/cnum-vhcm-lab-new.txt", raw),
        names=raw_file(sources, "wcs/wcs_iso_codes.csv", raw),
    )


def read_survey(archive: Path, chips: Path, names: Path) -> dict[str, pd.DataFrame]:
    """Chips, languages, speakers, terms and responses."""
    responses = _member(archive, "term.txt", ["language", "speaker", "chip", "term"])
    responses = (
        responses[responses["term"] != NO_RESPONSE]
        .sort_values(["language", "speaker", "chip"])
        .astype({"language": str, "speaker": str})
    )

    # The archive's own lang.txt has Mac escapes in place of accents.
    languages = pd.read_csv(names, dtype=str, keep_default_na=False)
    languages.columns = pd.Index(["language", "name", "iso", "family", "country"])
    speakers = responses.groupby("language")["speaker"].nunique()
    languages["speakers"] = languages["language"].map(speakers)

    dictionary = _member(archive, "dict.txt", ["language", "number", "transcription", "term"], 1)
    # A few abbreviations stand for more than one spelling.
    spellings = dictionary.astype(str).groupby(["language", "term"])["transcription"].agg("; ".join)
    terms = responses.groupby(["language", "term"], sort=False).size().to_frame("responses")
    return {
        "chips": _chips(chips),
        "languages": LANGUAGES(languages.assign(source="survey")),
        "speakers": _speakers(archive),
        "terms": TERMS(terms.join(spellings).reset_index()),
        "responses": RESPONSES(responses),
    }


def _member(archive: Path, name: str, columns: list[str], header_rows: int = 0) -> pd.DataFrame:
    with ZipFile(archive) as files:
        member = next(path for path in files.namelist() if PurePosixPath(path).name == name)
        with files.open(member) as file:
            # NA is a term in 16 languages, and other terms look like numbers.
            return pd.read_csv(
                file,
                sep="\t",
                names=columns,
                skiprows=header_rows,
                dtype=dict.fromkeys(["term", "age_as_written"], str),
                keep_default_na=False,
                quoting=csv.QUOTE_NONE,
            )


def _speakers(archive: Path) -> pd.DataFrame:
    keys = ["language", "speaker"]
    speakers = _member(archive, "spkr-lsas.txt", [*keys, "age_as_written", "sex"])
    speakers = speakers.drop_duplicates().drop_duplicates(keys, keep=False)
    age = pd.to_numeric(speakers["age_as_written"], errors="coerce")
    sex = speakers["sex"].str.strip().str.upper()
    speakers = speakers.assign(age=age.where(age > 0), sex=sex.where(sex.isin(["M", "F"])))
    return SPEAKERS(speakers.astype(dict.fromkeys(keys, str)))


def _chips(path: Path) -> pd.DataFrame:
    columns = ["chip", "row", "column", "chroma", "hue", "value", "L", "a", "b"]
    chips = pd.read_csv(path, sep="\t", header=0, names=columns).sort_values("chip")
    chips["hue"] = chips["hue"].mask(chips["column"] == 0, "N")
    return CHIPS(chips)
