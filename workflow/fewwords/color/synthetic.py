"""A made-up survey with the real one's formats and quirks, for the demo and the tests."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
import pandas as pd

from fewwords.color.palette import HUE_FAMILIES, HUES, ROWS
from fewwords.color.wcs import NO_RESPONSE, read_survey
from fewwords.core.arrays import Floats

LANGUAGES, SPEAKERS = 12, 12
# Two languages that the exclusion rule must catch.
FEW_SPEAKERS, PARTLY_NAMED = 11, 12
TERMS = ["NA", "1", "KA", "MU", "SI", "TO", "PE", "LU", "WO"]
# Foci in CIELAB: white, black, red, yellow, green, blue, brown, purple, pink.
_FOCI = np.array(
    [
        [92, 0, 0],
        [18, 0, 0],
        [45, 48, 25],
        [80, 0, 60],
        [50, -42, 20],
        [48, -5, -40],
        [35, 15, 30],
        [38, 32, -30],
        [72, 35, 0],
    ]
)


def generate_survey(seed: int) -> dict[str, pd.DataFrame]:
    """The tidy tables of a made-up survey, read as the real one is."""
    rng = np.random.default_rng(seed)
    chips = _chips(rng)
    numbers = range(1, LANGUAGES + 1)
    responses = pd.concat(_responses(number, chips, rng) for number in numbers)
    dictionary = [(n, i + 1, term.lower(), term) for n in numbers for i, term in enumerate(TERMS)]
    names = [(n, f"Synthetic {n}", "", f"Family {n % 4 + 1}", "") for n in numbers]
    speakers = responses[["language", "speaker"]].drop_duplicates()
    speakers["age"] = rng.integers(15, 80, len(speakers))
    speakers["sex"] = rng.choice(["M", "F"], len(speakers))
    with TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("survey.zip", "chips.txt", "names.csv")]
        with ZipFile(paths[0], "w") as archive:
            archive.writestr("term.txt", responses.to_csv(sep="\t", header=False, index=False))
            archive.writestr("spkr-lsas.txt", speakers.to_csv(sep="\t", header=False, index=False))
            archive.writestr("dict.txt", pd.DataFrame(dictionary).to_csv(sep="\t", index=False))
        chips.to_csv(paths[1], sep="\t", index=False)
        pd.DataFrame(names).to_csv(paths[2], index=False)
        return read_survey(*paths)


def _chips(rng: np.random.Generator) -> pd.DataFrame:
    """A smooth color solid that bulges at light yellow and mid red, as the real one does."""
    cells = [(row, column) for row in range(10) for column in range(HUES + 1 if 0 < row < 9 else 1)]
    row, column = np.array(cells).T
    value = np.clip(10.0 - row, 1.5, 9.5)
    angle = 2 * np.pi * (column + 1) / HUES
    bulge = 35 * np.exp(-((column - 9) ** 2) / 18 - (row - 2) ** 2 / 5)
    bulge += 18 * np.exp(-((column - 2) ** 2) / 18 - (row - 5) ** 2 / 5)
    radius = (column > 0) * (45 * np.sin(np.pi * row / 9) ** 0.7 + bulge)
    hues = [f"{2.5 * step:.2f}{family}" for family in HUE_FAMILIES for step in range(1, 5)]
    return pd.DataFrame(
        {
            "chip": rng.permutation(len(cells)) + 1,
            "row": [ROWS[index] for index in row],
            "column": column,
            "chroma": 2 * np.ceil(radius / 10).astype(int),
            "hue": [hues[index - 1] for index in column],
            "value": value,
            "L": 10 * value + 1,
            "a": (radius * np.cos(angle)).round(2),
            "b": (radius * np.sin(angle)).round(2),
        }
    )


def _responses(number: int, chips: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Each speaker names a chip after the nearest focus, with some noise."""
    lab = chips[["L", "a", "b"]].to_numpy()
    speakers = 4 if number == FEW_SPEAKERS else SPEAKERS
    words = 3 + (number - 1) % 7
    foci: Floats = _FOCI[:words] + rng.normal(0, 4, (words, 3))
    foci = foci + rng.normal(0, 4, (speakers, 1, words, 3))
    distance = np.linalg.norm(lab[:, None] - foci, axis=-1)
    terms = np.array(TERMS)[(distance - 4 * rng.gumbel(size=distance.shape)).argmin(axis=-1)]
    terms[::3][rng.random(terms[::3].shape) < 0.02] = NO_RESPONSE
    if number == PARTLY_NAMED:
        terms[:, chips["column"].to_numpy() % 5 == 4] = NO_RESPONSE
    return pd.DataFrame(
        {
            "language": number,
            "speaker": np.repeat(np.arange(speakers) + 1, len(chips)),
            "chip": np.tile(chips["chip"], speakers),
            "term": terms.ravel(),
        }
    )
