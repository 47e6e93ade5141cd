"""Checks of color and of users' domains. Each yields one sentence per fault."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.audit.results import Results
from fewwords.naming.language import languages_from
from fewwords.naming.needs import estimate_need, held_out_languages
from fewwords.naming.stimuli import domain_from, labels_of
from fewwords.naming.summary import gather_scores, table1

# The solver's own error in F/β stays below this.
_BEYOND = 2e-4


def disagree(first: pd.DataFrame, second: pd.DataFrame, keys: list[str]) -> bool:
    """Whether two tables differ, in any order of rows, beyond rounding."""
    one, other = (table.sort_values(keys, ignore_index=True) for table in (first, second))
    try:
        pd.testing.assert_frame_equal(
            one, other, check_dtype=False, check_like=True, rtol=1e-7, atol=1e-9
        )
    except AssertionError:
        return True
    return False


def _domains(results: Results) -> list[Path]:
    return [Path(path.parent.name) for path in sorted(results.folder.glob("*/stimuli.parquet"))]


def _fits(results: Results) -> Iterator[tuple[Path, Path, str]]:
    """The domain, the group's folder and the need of each table of fits."""
    for file in (file.relative_to(results.folder) for file in results.files):
        if file.name == "fits.parquet" and file.parts[-3:-2] == ("by_need",):
            yield Path(file.parts[0]), file.parents[2], file.parent.name


def languages_lie_within_frontiers(results: Results) -> Iterator[str]:
    """No language lies beyond its frontier, and its ε is its gap to it"""
    for domain, group, need in _fits(results):
        whole = results.table(domain / "by_need" / need / "frontier")
        partial = results.table(group / "by_need" / need / "partial_frontiers")
        own = dict(list(partial.groupby("language")))
        for fit in results.table(group / "by_need" / need / "fits").to_dict("records"):
            curve = own.get(fit["language"], whole)
            gap = (
                fit["complexity"]
                - curve["complexity"]
                - curve["beta"] * (fit["accuracy"] - curve["accuracy"])
            )
            epsilon = gap.min() / fit["beta"]
            where = f"{results.folder / group}: language {fit['language']} under {need}"
            if epsilon < -_BEYOND:
                yield f"{where} lies {-epsilon:.4f} bits beyond its frontier"
            elif not abs(epsilon - fit["epsilon"]) < 1e-9:
                yield f"{where} has ε = {fit['epsilon']:.4f}, but its gap is {epsilon:.4f}"


def folds_did_not_see_their_languages(results: Results) -> Iterator[str]:
    """Each fold's need comes from the other folds alone, and scores its own languages alone"""
    for domain in (domain for domain in _domains(results) if results.has(domain / "folds")):
        tables = [
            results.table(domain / name) for name in ("stimuli", "capacities", "inclusion", "folds")
        ]
        for name in (f"fold{fold}" for fold in sorted(set(tables[-1]["fold"]))):
            folder, expected = domain / "by_need" / name, estimate_need(name, *tables)
            if results.has(folder / "need") and disagree(
                results.table(folder / "need"), expected, [expected.columns[1]]
            ):
                yield f"{results.folder / folder}/need.parquet is not the mean of the other folds"
            held_out = set(held_out_languages(tables[-1], name))
            if (
                results.has(folder / "fits")
                and set(results.table(folder / "fits")["language"]) != held_out
            ):
                yield f"{results.folder / folder}/fits.parquet does not score exactly its fold"


def scores_follow_from_responses(results: Results) -> Iterator[str]:
    """Encoders count the responses, and complexity and accuracy follow from the encoders"""
    for domain, group, need in _fits(results):
        where = results.folder / group
        weights = results.table(domain / "by_need" / need / "need")
        whole, labels = domain_from(weights, results.table(domain / "meanings")), labels_of(weights)
        fits = results.table(group / "by_need" / need / "fits").set_index("language")
        counted = {one.id: one for one in languages_from(results.table(group / "encoders"), labels)}
        if need == "uniform":
            for raw in languages_from(results.table(group / "tidy/responses"), labels, 0):
                if raw.id not in counted or not np.array_equal(raw.counts, counted[raw.id].counts):
                    yield f"{where}: language {raw.id}'s encoder does not count its responses"
        for name, fit in fits.to_dict("index").items():
            language = counted[str(name)]
            own = whole if language.named.all() else whole.restricted(language.named)
            encoder = language.encoder[language.named]
            point = [own.complexity(encoder), own.accuracy(encoder)]
            if not np.allclose(point, [fit["complexity"], fit["accuracy"]], rtol=0, atol=1e-9):
                yield f"{where}: language {name} under {need} is not where its encoder lies"


def summaries_agree(results: Results) -> Iterator[str]:
    """The joined tables and Table 1 agree with the tables they summarize"""
    for domain in _domains(results):
        for name, expected, keys in _summaries(results, domain):
            if disagree(results.table(domain / name), expected, keys):
                yield f"{results.folder / domain / name}.parquet disagrees with what it summarizes"


def _summaries(results: Results, domain: Path) -> Iterator[tuple[str, pd.DataFrame, list[str]]]:
    def made_from(name: str, part: str) -> pd.DataFrame:
        origins = results.origins(results.folder / domain / f"{name}.parquet")
        paths = (
            origin.path.relative_to(results.folder)
            for origin in origins
            if origin.path.stem == part
        )
        return pd.concat(results.table(path.with_suffix("")) for path in paths)

    if results.has(domain / "scores"):
        folds = (
            results.table(domain / "folds")
            if "held_out" in set(results.table(domain / "scores")["need"])
            else None
        )
        scores = gather_scores(
            made_from("scores", "fits"), results.table(domain / "inclusion"), folds
        )
        yield "scores", scores, ["need", "language"]
    if results.has(domain / "languages"):
        yield "languages", made_from("languages", "scores"), ["need", "language"]
    if results.has(domain / "table1"):
        yield "table1", table1(results.table(domain / "scores")), ["need", "model", "metric"]
        yield "frontiers", made_from("frontiers", "frontier"), ["need", "beta"]
        needs = made_from("need", "need")
        yield "need", needs, list(needs.columns[:2])
