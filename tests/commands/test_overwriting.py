"""A command replaces its own earlier output, and anything else only with --force."""

import pandas as pd
import pytest

from fewwords.__main__ import main
from fewwords.overwriting import is_our_figure
from fewwords.plotting import draw_frontier, new_figure, save

RELEASED_FRONTIER = "beta,complexity,accuracy,words,converged\n1.0,0.0,0.0,1,True\n"
RELEASED_METADATA = {
    ".png": {"Description": ""},
    ".pdf": {"CreationDate": None},
    ".svg": {"Date": None},
}


@pytest.fixture
def frontier(tmp_path):
    (table := tmp_path / "joint.csv").write_text(",x,y\na,27,3\nb,1,9\n")
    return lambda out, *more: main(["frontier", str(table), "--out", str(out), *more])


@pytest.mark.parametrize("name", ["out.csv", "out.TSV", "out.parquet"])
def test_frontier_can_be_run_again(frontier, tmp_path, name):
    assert frontier(tmp_path / name, "--betas", "2") == 0
    first = (tmp_path / name).read_bytes()
    assert frontier(tmp_path / name, "--betas", "3") == 0
    assert (tmp_path / name).read_bytes() != first


@pytest.mark.parametrize("content", ["", RELEASED_FRONTIER])
def test_frontier_replaces_an_empty_file_and_the_first_releases(frontier, tmp_path, content):
    (out := tmp_path / "out.csv").write_text(content)
    assert frontier(out, "--betas", "2", "3") == 0
    assert pd.read_csv(out)["beta"].tolist() == [2, 3]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("out.csv", b"speaker,chip,term\n1,2,red\n"),
        ("out.csv", RELEASED_FRONTIER.encode() + b"my note\n"),
        ("out.csv", b"beta,complexity,accuracy,words,converged,note\n1.0,0.0,0.0,1,True,mine\n"),
        ("out.csv", b"beta,complexity,accuracy,words,converged\nmine,1.0,0.0,0.0,1,True\n"),
        ("out.tsv", b"\xff\xfe\0\1"),
        ("out.parquet", b"PAR1"),
        ("out.parquet", pd.DataFrame({"beta": [1.0]}).to_parquet()),
    ],
    ids=range(7),
)
def test_frontier_replaces_another_file_only_by_force(frontier, tmp_path, capsys, name, content):
    (out := tmp_path / name).write_bytes(content)
    assert frontier(out) == 1
    assert "--force" in capsys.readouterr().err
    assert out.read_bytes() == content
    assert frontier(out, "--force", "--betas", "2") == 0
    assert out.read_bytes() != content


def test_a_link_is_kept(frontier, tmp_path):
    (out := tmp_path / "out.csv").symlink_to(tmp_path / "not yet there")
    assert frontier(out) == 1
    assert out.is_symlink()


def test_score_keeps_a_picture_that_is_not_its_own(tmp_path, capsys):
    new_figure(1).savefig(plot := tmp_path / "mine.png")
    assert main(["score", str(tmp_path / "naming.csv"), "--plot", str(plot)]) == 1
    assert "--force" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", RELEASED_METADATA)
def test_our_figures_are_told_from_other_matplotlib_figures(tmp_path, suffix):
    path, plane, other = tmp_path / f"figure{suffix}", new_figure(1), new_figure(1)
    draw_frontier(plane.subplots(), [1, 2], [1, 1.5])
    other.subplots().plot([1, 2])

    save(other, path, warning="SYNTHETIC")
    assert is_our_figure(path)
    path.write_bytes(b"A document that embeds " + path.read_bytes())
    assert not is_our_figure(path)

    plane.savefig(path, metadata=RELEASED_METADATA[suffix])
    assert is_our_figure(path)
    plane.savefig(path)
    assert not is_our_figure(path)
    undated = {"Description": "mine"} if suffix == ".png" else RELEASED_METADATA[suffix]
    other.savefig(path, metadata=undated)
    assert not is_our_figure(path)
