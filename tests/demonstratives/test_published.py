"""The real data, against the authors' results and an independent implementation's."""

import numpy as np
import pandas as pd
import pytest

from demonstratives_plain import plain_mean_gnid, plain_model, plain_trace
from fewwords.studies.demonstratives.model import count_matrix, smoothed
from fewwords.studies.demonstratives.optimal import BETAS
from fewwords.studies.demonstratives.paradigm import paradigms_of
from fewwords.studies.demonstratives.searches import priors_of

pytestmark = pytest.mark.real_data

OPTIMAL = ["AAA/AAA/BBB", "AAB/AAB/AAB", "AAB/AAB/CCD", "AAB/CCD/EEF", "ABC/DEF/GHI"]


@pytest.fixture(scope="module")
def table(real_run):
    results = real_run("demonstratives", "demonstratives") / "demonstratives"
    assert len(list(results.glob("figures/*.png"))) == 8
    return lambda name: pd.read_parquet(results / f"{name}.parquet")


def test_languages(table):
    languages = table("languages")
    kept = languages[languages["included"]]
    assert kept.groupby("region").size().tolist() == [46, 44, 42, 46, 42]
    assert kept.notna().all(axis=None)
    assert (languages["reason"] != "").sum() == 30
    assert (kept["distances"] == 2).sum() == 117 + 1
    assert (
        table("paradigms")["languages"].tolist()
        == [71, 49, 22, 16, 13, 11, 3, 3] + [2] * 6 + [1] * 20
    )


def test_how_the_coding_of_forms_matters(table):
    kept = table("languages").query("included")["language"]
    forms = table("forms").dropna(subset="distance")
    forms = forms[forms["language"].isin(kept)]
    cell = ["language", "distance", "orientation"]

    def counted(forms, fill="far"):
        counts = pd.Series(paradigms_of(forms, fill)).value_counts()
        return len(counts), counts.max()

    empty = forms.groupby(cell)["form"].count().reset_index().query("form == 0")
    assert (len(empty), empty["language"].nunique()) == (12, 9)
    assert counted(forms, "near") == (33, 72)
    assert counted(forms.groupby(cell)["form"].first().reset_index()) == (41, 43)
    assert counted(forms.assign(form=forms["written"].str.strip())) == (40, 72)
    unexpanded = forms["written"].str.replace(r"[\d\-./:;<=>·*VNX]", "", regex=True).str.strip()
    assert counted(forms.assign(form=unexpanded)) == (34, 71)


def test_need(table):
    need = table("meanings")["need"].to_numpy()[::9].reshape(3, 3).T.ravel()
    expected = [390987, 159045, 64696, 184852, 66754, 24106, 72674, 26917, 9970]
    assert need * 1e6 == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(
    ("paradigm", "example", "complexity", "accuracy", "epsilon_nats", "gnid"),
    [
        ("ABC/DEF/DEF", "Estonian", 2.228118, 0.795238, 0.038436, 0.222122),
        ("ABC/DEF/GHI", "Finnish", 2.529133, 0.896986, 0, 0),
        ("AAB/CCD/CCD", "English", 1.433892, 0.609508, 0.022174, 0.216838),
        ("AAB/CCD/EEF", "Irish", 1.735038, 0.711331, 0.011072, 0.145116),
        ("AAA/BBB/BBB", "Nahuatl", 0.935390, 0.365107, 0.073829, 0.780282),
    ],
)
def test_common_paradigms(table, paradigm, example, complexity, accuracy, epsilon_nats, gnid):
    row = table("paradigms").set_index("paradigm").loc[paradigm]
    found = [row["complexity"], row["accuracy"], row["epsilon"] * np.log(2), row["gnid"]]
    assert found == pytest.approx([complexity, accuracy, epsilon_nats, gnid], abs=1e-6)
    assert row["consistency"] == 2
    assert table("languages").query("paradigm == @paradigm")["language"].str.contains(example).any()


def test_convergence_moves_nahuatl(table):
    row = table("paradigms").set_index("paradigm").loc["AAA/BBB/BBB"]
    assert row["converged_gnid"] == pytest.approx(0.7985, abs=2e-4)
    curves = table("frontier").pivot(index="beta", columns="solver")
    cost = curves["complexity"].div(curves.index, axis=0) - curves["accuracy"]
    assert (cost["converged"] <= cost["authors"] + 1e-8).all()


def test_candidates(table):
    candidates, paradigms = table("candidates"), table("paradigms")
    assert paradigms.groupby("consistency")["languages"].sum().tolist() == [189, 24, 7]
    assert paradigms.query("pareto")["languages"].agg(["size", "sum"]).tolist() == [7, 93]
    gaps = (
        np.average(paradigms["gap"], weights=paradigms["languages"]),
        candidates["gap"][1:].mean(),
    )
    assert gaps == pytest.approx([0.048276, 0.194849], abs=1e-6)
    explained = table("claims").set_index("id")["reproduced"].filter(like="consistency_on")
    assert explained.tolist() == pytest.approx([0.1839, 0.1808], abs=1e-4)


def test_optimal_sets(table):
    sets = dict(list(table("optimal_set").groupby(["variant", "one_word"])))
    theirs = sets["authors", False]
    assert theirs["paradigm"].tolist() == sets["raw_counts", False]["paradigm"].tolist() == OPTIMAL
    assert theirs["first_beta"].tolist() == pytest.approx(
        [1.023, 1.072, 2.188, 3.09, 4.365], abs=1e-3
    )
    assert theirs["languages"].tolist() == [0, 0, 0, 16, 49]
    assert sets["alternative_fill", False]["languages"].tolist() == [13, 0, 22, 16, 49]
    assert sets["authors", True]["paradigm"].tolist() == ["AAA/AAA/AAA", *OPTIMAL[1:]]
    assert sets["rounded_costs", False]["paradigm"].tolist() == OPTIMAL[1:]

    free = table("optimal_grid").query("variant == 'authors' and not one_word and gamma == 0")
    assert free["paradigm"].nunique() == 7
    assert "ABC/DEF/DEF" not in free["paradigm"].tolist()


def test_a_price_of_one_bit_gives_the_same_set_as_one_nat(table):
    rows = table("candidates").query("words > 1")
    total = {b: rows["complexity"] - b * rows["accuracy"] + rows["consistency"] for b in BETAS}
    assert rows["paradigm"][pd.DataFrame(total).idxmin()].unique().tolist() == OPTIMAL


def test_variants(table):
    summary = table("variant_summary").set_index("variant")
    assert summary["pareto"].tolist() == [100, 101, 117, 100]
    limits = summary.loc[["authors", "raw_counts"], ["entropy", "information"]].to_numpy().ravel()
    assert limits == pytest.approx([2.529133, 0.896986, 2.503943, 0.886508], abs=1e-6)
    raw = table("variants").query("variant == 'raw_counts'").set_index("paradigm")
    places = raw.loc[["ABC/DEF/DEF", "AAB/CCD/CCD"], ["complexity", "accuracy"]].to_numpy().ravel()
    assert places == pytest.approx([2.222338, 0.792602, 1.429849, 0.602484], abs=1e-6)


def test_grid(table):
    grid, betas = table("cost_grid"), np.geomspace(1, 100, 1500)
    attested = grid.query("prior == 'place_goal_source'")
    nearest = attested.query("0.7 < goal < 0.9 and -1.4 < source < -1.3")["mean_gnid"].item()
    assert nearest == pytest.approx(0.239022, abs=1e-5)
    assert np.unique(attested["mean_gnid"])[2] == nearest

    cells, priors = (
        grid.sample(17, random_state=0),
        priors_of(smoothed(count_matrix(table("counts")))),
    )
    paradigms = table("languages")["paradigm"].dropna().tolist()
    models = [plain_model(priors[c.prior], c.goal, c.source, 0.2) for c in cells.itertuples()]
    optima = plain_trace(*map(np.array, zip(*models, strict=True)), betas, 20)
    plain = [plain_mean_gnid(*m, optima[:, i], betas, paradigms) for i, m in enumerate(models)]
    assert cells["mean_gnid"].tolist() == pytest.approx(plain, abs=0.005)


def test_claims(table):
    claims = table("claims").set_index("id")
    assert claims.query("verdict == 'not_testable'").index.tolist() == ["rounded_frequencies"]
    assert claims.query("verdict == 'differs'")["reproduced"].to_dict() == pytest.approx(
        {
            "goal_source_cost": 2.104,
            "consistency_helps": 0,
            "source_costlier_at_best": 0,
            "english_nahuatl_optimal": 0,
            "finnish_languages": 49,
            "nahuatl_languages": 13,
            "worldlex": 0.27146,
        },
        abs=1e-5,
    )
