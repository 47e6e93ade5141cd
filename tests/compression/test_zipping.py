import json
import random
import unicodedata
from io import StringIO

import numpy as np
import pytest
from Bio import Phylo

from fewwords.__main__ import main
from fewwords.compression.texts import MAX_BYTES, read_text
from fewwords.compression.trees import best_sides, join_neighbors, newick
from fewwords.compression.zipping import METHODS, credit, deflate_costs, distances, zipped_bits
from fewwords.errors import InputError
from support import ROOT

EXAMPLES = ROOT / "examples" / "compression"
LANGUAGES = [EXAMPLES / f"{n}.txt" for n in ("dutch", "english", "german", "portuguese", "spanish")]


@pytest.fixture
def command(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()[status]

    return run


def test_a_probe_costs_the_difference_of_two_zipped_sizes():
    reference, *probes = (path.read_bytes() for path in LANGUAGES)
    expected = [zipped_bits(reference + probe) - zipped_bits(reference) for probe in probes]
    assert deflate_costs(reference, probes).tolist() == expected


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("place", [0, 27_900, 70_000])
def test_no_part_of_a_long_reference_is_lost(method, place):
    filler = bytes(random.Random(0).choices(b"0123456789 ", k=70_000))
    probe = LANGUAGES[1].read_bytes()
    holding = filler[:place] + probe + filler[place:]
    assert METHODS[method](holding, [probe]) < METHODS[method](filler, [probe]) / 2


def test_ties_share_the_credit():
    assert credit(np.array([[1, 1, 2], [3, 2, 1]]), np.eye(2, 3, dtype=bool)).tolist() == [0.5, 0]


def test_distances_are_symmetric_and_zero_between_copies():
    apart = distances([read_text(LANGUAGES[i]) for i in (0, 0, 4)] + ["a" * 500], "deflate")
    assert np.array_equal(apart, apart.T)
    assert apart[0, 1] == 0 < apart[0, 2]
    assert np.isfinite(apart).all()


def test_additive_distances_give_their_tree_under_any_names():
    names = ["Inner1", "it's", "a (b), c:d;", "0"]
    apart = np.array([[0, 3, 9, 10], [3, 0, 10, 11], [9, 10, 0, 7], [10, 11, 7, 0.0]])
    tree = Phylo.read(StringIO(newick(join_neighbors(names, apart))), "newick")
    leaves = {leaf.name: leaf for leaf in tree.get_terminals()}
    assert np.allclose([[tree.distance(leaves[a], leaves[b]) for b in names] for a in names], apart)
    groups = [set(names[:2]), set(names[2:]), set(names[1:3])]
    assert [score for score, _ in best_sides(tree, groups)] == [1, 1, 2 / 3]


@pytest.mark.parametrize("method", METHODS)
def test_identify_ranks_the_right_language_first(command, method):
    words = ["identify", EXAMPLES / "unknown.txt", *LANGUAGES, "--method", method]
    assert command(*words).splitlines()[0].endswith("spanish.txt")
    costs = [row["bits_per_byte"] for row in json.loads(command(*words, "--json"))]
    assert costs == sorted(costs)
    assert len(costs) == len(LANGUAGES)


@pytest.mark.parametrize("options", [[], ["--fold"], ["--method", "predictor"]])
def test_tree_pairs_relatives(command, options):
    tree = Phylo.read(StringIO(command("tree", *LANGUAGES, *options)), "newick")
    assert best_sides(tree, [{"spanish", "portuguese"}])[0][0] == 1


def test_tree_tells_namesakes_apart_and_refuses_too_little(command, tmp_path):
    namesake = tmp_path / "dutch.txt"
    namesake.write_text("Ελληνικό κείμενο. " * 10, encoding="utf-8")
    assert command("tree", LANGUAGES[0], namesake).count("dutch.txt") == 2
    assert "Latin script" in command("tree", LANGUAGES[0], namesake, "--fold", status=1)
    assert "2 to 200" in command("tree", namesake, namesake, status=1)
    assert "100 characters" in command("tree", namesake, EXAMPLES / "unknown.txt", status=1)


@pytest.mark.parametrize(
    ("encoding", "form"), [("utf-8-sig", "NFD"), ("utf-16", "NFC"), ("cp1252", "NFC")]
)
def test_how_a_text_was_saved_does_not_matter(tmp_path, encoding, form):
    text = unicodedata.normalize(form, LANGUAGES[2].read_text(encoding="utf-8"))
    (tmp_path / "saved").write_text(text, encoding=encoding, newline="\r\n")
    assert read_text(tmp_path / "saved") == read_text(LANGUAGES[2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "no text"),
        (b"%PDF-1.7 words", "not plain text"),
        (bytes(range(256)) * 4, "not plain text"),
        (b"a" * (MAX_BYTES + 1), "over the limit"),
    ],
    ids=["blank", "pdf", "binary", "long"],
)
def test_what_is_not_a_text_is_refused(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "file")
