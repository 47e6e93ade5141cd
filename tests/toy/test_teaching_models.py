"""The teaching models' tables, from one run of the target."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import yaml

from fewwords.core.arrays import normalized, one_hot
from fewwords.core.partitions import all_partitions
from fewwords.errors import InputError
from fewwords.studies.toy import circle as circle_tables
from fewwords.studies.toy.merging import merge_tables
from fewwords.studies.toy.models import LOCKERS, POINTS, circle
from support import ROOT, assert_figures_show_data, snakemake
from textbook import best_restart

NEEDS = {"uniform": [1] * 16, "peaked": [1, 2, 4, 8, 16, 8, 4, 2] + [1] * 8}
WEATHER = ROOT / "examples/toy/weather.csv"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    toy = {"circle": {"widths": [1.4]}, "merges": {"tables": [str(WEATHER)], "steps": 11}}
    (folder / "small.yaml").write_text(yaml.safe_dump({"toy": toy}))
    snakemake(folder, "results/toy/claims.parquet", "--configfile", "small.yaml")
    return folder / "results/toy"


@pytest.fixture(scope="module")
def table(results):
    return lambda name: pd.read_parquet(results / f"{name}.parquet")


def cost(complexity, accuracy, beta):
    return np.asarray(complexity) / beta - np.asarray(accuracy)


def best_arcs(domain, betas):
    """The least F/β of any partition of the circle into arcs, by dynamic programming."""
    states = domain.joint.sum(axis=0)
    best = np.full(len(betas), np.inf)
    for first in range(POINTS):
        joint, up_to = np.roll(domain.joint, first, axis=0), [np.zeros(len(betas))]
        for stop in range(1, POINTS + 1):
            arcs = np.array([joint[start:stop].sum(axis=0) for start in range(stop)])
            mass = arcs.sum(axis=1, keepdims=True)
            accuracy = np.sum(arcs * np.log2(arcs / mass / states), axis=1, keepdims=True)
            up_to.append(np.min(up_to + cost(-mass * np.log2(mass), accuracy, betas), axis=0))
        best = np.minimum(best, up_to[-1])
    return best


def shortfall(curve, rival):
    return (cost(curve["complexity"], curve["accuracy"], curve["beta"].to_numpy()) - rival).max()


def check_circle(curves, every, restarts, updates):
    for (width, need), curve in curves.groupby(["width", "need"]):
        domain, some = circle(width, NEEDS[need]), curve[::every]
        assert curve["converged"].all()
        assert shortfall(curve, best_arcs(domain, curve["beta"].to_numpy())) < 1e-5
        assert (
            shortfall(
                some,
                best_restart(
                    domain.need, domain.meanings, some["beta"].to_numpy(), restarts, updates
                ),
            )
            < 1e-5
        )


def test_hard_encoders(table):
    hard = table("lockers").set_index("encoder")
    assert hard["complexity"].tolist() == pytest.approx([0, 1, 1, 2])
    assert hard["accuracy"].tolist() == pytest.approx([0, 0.4512, 0.0889, 0.6145], abs=5e-5)
    assert hard.loc["adjacent", "expected_kl"] == pytest.approx(0.163, abs=5e-4)


def test_first_split(table):
    curve = table("lockers_frontier")
    assert curve.query("words == 1")["beta"].max() == pytest.approx(1.6427, abs=1e-4)
    assert curve.query("words > 1")["beta"].min() == pytest.approx(1.6447, abs=1e-4)


def test_every_claim_is_reproduced(table):
    others = table("claims").query("verdict != 'reproduced'").set_index("id")["verdict"]
    # This run has one width.
    assert others.to_dict() == {"width_moves_frontier": "not_testable"}


def test_nothing_beats_the_lockers_frontier(table):
    curve, hard = table("lockers_frontier"), one_hot(all_partitions(4), 4)
    betas = curve["beta"].to_numpy()
    partitions = cost(LOCKERS.complexity(hard), LOCKERS.accuracy(hard), betas[:, None])
    assert shortfall(curve, partitions.min(axis=1)) < 1e-5
    assert (
        shortfall(
            curve, best_restart(LOCKERS.need, LOCKERS.meanings, betas, restarts=4, updates=200)
        )
        < 1e-5
    )


def test_nothing_beats_the_circles_frontier(table):
    check_circle(table("circle_frontier"), every=8, restarts=6, updates=150)


@pytest.mark.real_data  # It needs no data, but is too slow for the default run.
def test_nothing_beats_the_circles_frontier_at_any_default_setting():
    curves = circle_tables.solve([0.7, 1.4, 2.8], NEEDS, seed=0)["circle_frontier"]
    check_circle(curves, every=1, restarts=12, updates=400)


def test_stored_encoders_give_the_stored_curve(table):
    entries = table("circle_encoders").query("width == 1.4 and need == 'peaked'")
    curve = table("circle_frontier").query("width == 1.4 and need == 'peaked'")
    domain = circle(1.4, NEEDS["peaked"])
    for point in curve[::20].itertuples():
        rows = entries[entries["beta"] == point.beta]
        encoder = rows.pivot(index="meaning", columns="word", values="probability").to_numpy()
        assert encoder == pytest.approx(normalized(encoder))
        assert encoder.shape[1] == point.words
        assert domain.accuracy(encoder) == pytest.approx(point.accuracy)


def test_a_users_table_keeps_its_labels(table):
    groups = table("merge_groups").query("table.str.endswith('.csv') and 0.2 < penalty < 0.3")
    assert groups.groupby("group")["row"].agg(list).tolist() == [
        ["clear", "hazy", "broken"],
        ["overcast", "dark"],
    ]


def test_a_bad_table_is_named(tmp_path):
    (file := tmp_path / "zeros.csv").write_text("x,a,b\nr,0,0\ns,0,0\n")
    with pytest.raises(InputError, match=r"zeros\.csv: .*all zero"):
        merge_tables([file], width=1, steps=3)


@pytest.mark.real_data  # As above.
def test_the_whole_target(tmp_path):
    snakemake(tmp_path, "toy")
    claims = pd.read_parquet(tmp_path / "results/toy/claims.parquet")
    assert set(claims["verdict"]) == {"reproduced"}
    assert len(list(tmp_path.glob("results/toy/figures/*.png"))) == 9
    assert_figures_show_data(tmp_path / "results")


@pytest.mark.parametrize(("width", "need"), list(product([0.7, 2.8], NEEDS)))
def test_beliefs_wrap_around(width, need):
    beliefs = circle(width, NEEDS[need]).meanings
    assert beliefs[0, 1:] == pytest.approx(beliefs[0, :0:-1])
