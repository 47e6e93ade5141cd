"""Checks of color and of users' domains. Each yields one sentence per fault."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.audit.results import Results
from fewwords.core.domain import Domain
from fewwords.naming.columns import labels_of, meanings_from, need_in
from fewwords.naming.language import languages_from
from fewwords.naming.steps.needs import in_fold
from fewwords.naming.steps.summary import gather_scores, table1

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
        folds, capacities = results.table(domain / "folds"), results.table(domain / "capacities")
        for name in (f"fold{fold}" for fold in sorted(set(folds["fold"]))):
            folder, unseen = domain / "by_need" / name, in_fold(folds, name)
            if results.has(folder / "need"):
                need = need_in(results.table(folder / "need"))
                seen = capacities[capacities["language"].isin(unseen.index[~unseen])]
                mean = seen.groupby(str(need.index.name))["probability"].mean().reindex(need.index)
                if not np.allclose(need, mean, rtol=1e-7, atol=1e-9):
                    stored = results.folder / folder / "need.parquet"
                    yield f"{stored} is not the mean of the other folds"
            held_out = set(unseen.index[unseen])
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
        labels = labels_of(weights)
        beliefs = meanings_from(results.table(domain / "meanings"), labels)
        whole = Domain.checked(need_in(weights), beliefs)
        fits = results.table(group / "by_need" / need / "fits").set_index("language")
        counted = {one.id: one for one in languages_from(results.table(group / "encoders"), labels)}
        if need == "uniform":
            for raw in languages_from(results.table(group / "tidy/responses"), labels, 0):
                if raw.id not in counted or not np.array_equal(raw.counts, counted[raw.id].counts):
                    yield f"{where}: language {raw.id}'s encoder does not count its responses"
        for name, fit in fits.to_dict("index").items():
            language = counted[str(name)]
            own = whole if language.named.all() else whole.restricted(language.named)
            encoder = language.named_encoder
            point = [own.complexity(encoder), own.accuracy(encoder)]
            if not np.allclose(point, [fit["complexity"], fit["accuracy"]], rtol=0, atol=1e-9):
                yield f"{where}: language {name} under {need} is not where its encoder lies"


def summaries_agree(results: Results) -> Iterator[str]:
    """The joined tables and Table 1 agree with the tables they summarize"""
    for domain in _domains(results):
        for name, expected, keys in _summaries(results, domain):
            stored = results.table(domain / name)
            # An earlier release's table has fewer columns.
            if disagree(stored, expected.filter(list(stored.columns)), keys):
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
        scores = results.table(domain / "scores")
        scores["comparable"] = scores.get(
            "comparable", scores["included"] & (scores["coverage"] == 1)
        )
        yield "table1", table1(scores), ["need", "model", "metric"]
        yield "frontiers", made_from("frontiers", "frontier"), ["need", "beta"]
        needs = made_from("need", "need")
        yield "need", needs, list(needs.columns[:2])
