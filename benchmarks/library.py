"""The library's speed and memory, each case in a new process. Needs the survey."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

START = perf_counter()

import numpy as np  # noqa: E402
import pandas as pd  # noqa: E402

import fewwords  # noqa: E402
from fewwords.__main__ import main  # noqa: E402
from meters import megabytes  # noqa: E402

Work = Callable[[], object]


def one_language_from_import(_: Path) -> None:
    fewwords.color.model().score(fewwords.color.survey()["Culina"])


def _warm_model() -> fewwords.Model:
    model = fewwords.color.model()
    model.optimum(1)
    return model


def mixed_encoders_2000(_: Path) -> Work:
    model, rng = _warm_model(), np.random.default_rng(0)
    lab, encoders = model.colors.to_numpy(), []
    for words in rng.integers(2, 21, 2000):
        apart = np.linalg.norm(lab[:, None] - rng.choice(lab, words), axis=-1)
        weights = np.exp(-apart / rng.uniform(3, 15))
        encoders.append(weights / weights.sum(axis=1, keepdims=True))
    return lambda: model.score(encoders)


def survey_110(_: Path) -> Work:
    model, survey = _warm_model(), fewwords.color.survey()
    return lambda: model.score(survey)


def _scored(path: Path, *options: str) -> Work:
    return lambda: main(["score", str(path), "--json", *options])


def intervals_4000_speakers_900_terms(folder: Path) -> Work:
    rng = np.random.default_rng(0)
    chips = rng.integers(1, 331, 40_000)
    lab = fewwords.color.model().colors
    apart = np.linalg.norm(lab.to_numpy()[:, None] - rng.choice(lab, 900), axis=-1)
    terms = apart.argsort(axis=1)[chips - 1, rng.geometric(0.15, len(chips)) - 1]
    rows = {"speaker": np.arange(len(chips)) // 10, "chip": chips, "term": [f"t{t}" for t in terms]}
    pd.DataFrame(rows).to_csv(folder / "crowd.csv", index=False)
    return _scored(folder / "crowd.csv", "--intervals")


def partly_named_40(folder: Path) -> Work:
    survey, rng = fewwords.color.survey(), np.random.default_rng(0)
    parts = (survey[name].responses.iloc[:, :4] for name in list(survey)[:40])
    kept = (rows[rows["chip"].isin(rng.permutation(330)[:300] + 1)] for rows in parts)
    pd.concat(kept).to_csv(folder / "partial.csv", index=False)
    return _scored(folder / "partial.csv")


def languages_1100(folder: Path) -> Work:
    rows = fewwords.color.survey().responses.iloc[:, :4]
    for copy in range(10):
        # Each copy lacks another speaker, so that no two languages are alike.
        own = rows[rows["speaker"] != str(copy + 1)]
        own = own.assign(language=own["language"] + f" {copy}")
        own.to_csv(folder / "many.csv", index=False, header=not copy, mode="a")
    return _scored(folder / "many.csv")


def frontier_3300_meanings_50_words_200_betas(_: Path) -> Work:
    rng = np.random.default_rng(1)
    meanings = fewwords.gaussian_meanings(rng.uniform(0, 100, (3300, 3)), variance=64)
    need, betas = rng.dirichlet(np.full(3300, 2.0)), 1 + np.geomspace(0.005, 1000, 200)
    return lambda: fewwords.frontier(need, meanings, betas, 50)


def _typology(meanings: int, languages: int = 300) -> tuple[pd.DataFrame, fewwords.Naming]:
    """Random points, and languages that name each after the nearest of a few of them."""
    rng = np.random.default_rng(meanings)
    points = pd.DataFrame(rng.uniform(0, 3, (meanings, 2)))
    apart = np.linalg.norm(points.to_numpy()[:, None] - points.to_numpy(), axis=-1)
    rows = [
        (f"L{language}", meaning, f"t{term}")
        for language in range(languages)
        for meaning, term in enumerate(
            apart[rng.permutation(meanings)[: rng.integers(2, 9)]].argmin(0)
        )
    ]
    said = pd.DataFrame(rows, columns=["language", "meaning", "term"])
    model = fewwords.Model.from_coordinates(points, 1)
    model.score(naming := model.read(said), rkk=True)
    return points, naming


def hard_frontier_16(_: Path) -> Work:
    points, _naming = _typology(16, languages=3)
    return lambda: fewwords.hard_frontier(fewwords.Model.from_coordinates(points, 0.6))


def ranks_12_meanings_300_languages(_: Path) -> Work:
    points, naming = _typology(12)
    return lambda: fewwords.partition_ranks(fewwords.Model.from_coordinates(points, 0.6), naming)


def search_500_settings_300_languages(_: Path) -> Work:
    points, naming = _typology(12)
    grid = {"width": np.geomspace(0.3, 2, 25), "stretch": np.geomspace(0.5, 2, 20)}

    def make_model(width: float, stretch: float) -> fewwords.Model:
        return fewwords.Model.from_coordinates(points * [1, stretch], width)

    return lambda: fewwords.search(make_model, grid, naming)


def matched_controls_95_languages(_: Path) -> Work:
    model, survey = _warm_model(), fewwords.color.survey()
    return lambda: fewwords.controls(model, survey[survey.languages["included"]], "matched")


def compare_by_sex(_: Path) -> Work:
    model, groups = _warm_model(), fewwords.color.survey()["Culina"].grouped("sex")
    return lambda: fewwords.compare(model, groups, "F", "M")


CASES = [
    one_language_from_import,
    mixed_encoders_2000,
    survey_110,
    intervals_4000_speakers_900_terms,
    partly_named_40,
    languages_1100,
    frontier_3300_meanings_50_words_200_betas,
    hard_frontier_16,
    ranks_12_meanings_300_languages,
    search_500_settings_300_languages,
    matched_controls_95_languages,
    compare_by_sex,
]


def measure(name: str) -> None:
    """A case prepares its input, and returns the work to time; if it returns none, all is timed."""
    with TemporaryDirectory() as folder:
        work, start = globals()[name](Path(folder)), START
        if work:
            start = perf_counter()
            work()
    peak = megabytes("VmHWM") / 1000
    print(f"{name:44} {perf_counter() - start:6.2f} s {peak:5.2f} GB", file=sys.stderr)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        _warm_model()
        for case in CASES:
            subprocess.run([sys.executable, __file__, case.__name__], stdout=subprocess.DEVNULL)
