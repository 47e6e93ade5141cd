"""The study's parts, on made-up languages."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from demonstratives_plain import plain_mean_gnid, plain_model, plain_trace
from fewwords.core.partitions import all_partitions
from fewwords.core.sweeps import sweep
from fewwords.studies.demonstratives.model import Model, betas_of, count_matrix, smoothed
from fewwords.studies.demonstratives.optimal import pareto, winners
from fewwords.studies.demonstratives.paradigm import DISTANCES, ORIENTATIONS, consistency
from fewwords.studies.demonstratives.searches import mean_fits, priors_of, search_costs
from fewwords.studies.demonstratives.survey import (
    FINNISH,
    forms_of,
    languages_of,
    read_counts,
    read_workbook,
)

FREQUENCIES = np.array([[900.0, 300, 200], [400, 170, 40], [100, 20, 15]])
TRACE = {"highest_beta": 50, "steps": 30, "updates": 7}


def test_consistency_of_all_partitions():
    assert np.bincount(consistency(all_partitions(9)))[2:].tolist() == [741, 3600, 7998, 6372, 2436]


@given(st.lists(st.integers(0, 8), min_size=9, max_size=9), st.permutations(range(3)))
def test_consistency_ignores_the_order_of_rows_and_transposition(words, order):
    grid = np.reshape(words, (3, 3))
    assert consistency(grid[order].T) == consistency(grid)


def test_smoothing_keeps_an_exponential():
    counts = np.array([8e5, 3.0, 5]) * np.array([0.4, 1.5, 1]) ** np.arange(3)[:, None]
    assert smoothed(counts) == pytest.approx(counts, rel=1e-6)


def test_a_workbook_becomes_paradigms(tmp_path):
    rows = [
        ["[X-1]  Aa (Old) (Family) ", "SI", "SI", "what", "what", "what"],
        ["[X-1]  Aa (Old) (Family) ", "D1 A", "place", "1ta", "ta-", "nan"],
        ["[X-1]  Aa (Old) (Family) ", "D1 B", "place", "x", "y", "z"],
        ["[X-1]  Aa (Old) (Family) ", "D2", "place", "to(=n)", "to", "to"],
        ["[X-1]  Aa (Old) (Family) ", "", "", "", "ton", ""],
        ["Bb (Family)", "D1", "place", "a", "", ""],
        ["Bb (Family)", "D3", "place", "b", "b", "c"],
        ["Bb (Family)", "D4", "place", "d", "e", "f"],
        ["Cc (Family)", "D1", "hybrid", "a", "b", "c"],
    ]
    columns = ["Language", "Type", "Modality", "Place", "Goal", "Source"]
    pd.DataFrame(rows, columns=columns).to_excel(tmp_path / "book.xlsx")
    read = read_workbook(tmp_path / "book.xlsx").assign(region="here")
    forms = forms_of(read)
    languages = languages_of(read, forms).set_index("language")
    assert "nan" in forms["form"].tolist()
    assert languages["paradigm"].dropna().to_dict() == {"Aa": "AAB/CCD/CCD", "Bb": "ABB/ABB/CCD"}
    assert languages["alternative_paradigm"].dropna().tolist() == ["AAB/AAB/CCD", "ABB/ABB/CCD"]
    assert languages.loc["Cc", "reason"].endswith("hybrid")


def test_a_word_takes_its_first_count(tmp_path):
    words = [word for column in FINNISH.values() for word in column]
    lines = ["word,count", "a,b,99", *(f"{w},{9 - i}" for i, w in enumerate(words)), "täällä,1"]
    (tmp_path / "list.csv").write_text("\n".join(lines), encoding="utf-8")
    assert count_matrix(read_counts(tmp_path / "list.csv")).T.ravel().tolist() == [*range(9, 0, -1)]


def test_a_sweep_is_the_plain_one():
    costs, betas = [(0.8, -1.3), (4, 4), (0, 2)], betas_of(TRACE)
    for cost in costs:
        traced = sweep(Model(FREQUENCIES, *cost, 0.3).domain, betas, 7)
        plain = plain_trace(*plain_model(FREQUENCIES, *cost, 0.3), betas, 7)
        assert np.array([traced.weights_at(i).T for i in range(30)]) == pytest.approx(
            plain, abs=1e-9
        )


def test_the_grid_matches_a_plain_implementation_despite_shared_frontiers():
    counts = pd.DataFrame(FREQUENCIES, pd.Index(DISTANCES, name="distance"), ORIENTATIONS)
    counts = counts.reset_index().melt("distance", var_name="orientation", value_name="count")
    paradigms = ["AAB/CCD/CCD", "AAB/CCD/CCD", "ABC/DDE/FGF", "ABB/CCC/DEE"]
    problem = counts, pd.DataFrame({"paradigm": paradigms}), 0.2, {"reach": 1.5, "steps": 4}, TRACE
    grid = pd.concat(search_costs(*problem, part, parts=2) for part in (0, 1))
    assert len(grid) == len(grid.drop_duplicates(["goal", "source", "prior"])) == 5 * 5 * 8

    priors, betas = priors_of(smoothed(FREQUENCIES)), betas_of(TRACE)
    models = [plain_model(priors[c.prior], c.goal, c.source, 0.2) for c in grid.itertuples()]
    optima = plain_trace(*map(np.array, zip(*models, strict=True)), betas, TRACE["updates"])
    plain = [plain_mean_gnid(*m, optima[:, i], betas, paradigms) for i, m in enumerate(models)]
    assert grid["mean_gnid"].tolist() == pytest.approx(plain, abs=1e-3)


def test_a_search_counts_the_paradigms_that_have_no_optimum_and_says_so():
    # So low a β leaves the optimum with one word, far from a word for every meaning.
    trace, paradigms = TRACE | {"highest_beta": 1.01}, pd.Series(["ABC/DEF/GHI", "AAA/AAA/AAA"])
    fits = mean_fits([Model(FREQUENCIES, 0.8, -1.3, 0.9)], paradigms, trace).iloc[0]
    assert (fits["unmatched"], fits["mean_gnid"]) == pytest.approx((0.5, 0.5))


@given(st.integers(0, 999))
def test_pareto_and_winners_match_their_definitions(seed):
    rng = np.random.default_rng(seed)
    complexity, accuracy = rng.random((2, 12))
    score = rng.integers(2, 7, 12)
    beaten = ((complexity < complexity[:, None]) & (accuracy > accuracy[:, None])).any(axis=1)
    assert pareto(complexity, accuracy).tolist() == (~beaten).tolist()

    systems = pd.DataFrame({"complexity": complexity, "accuracy": accuracy, "consistency": score})
    grid = winners(systems.assign(paradigm=range(12), words=2))
    beta, gamma = grid[["beta"]].to_numpy(), grid[["gamma"]].to_numpy()
    assert (grid["paradigm"] == (complexity - beta * accuracy + gamma * score).argmin(axis=1)).all()
