"""Users' own tables of forms."""

import pandas as pd
import pytest

from fewwords.errors import InputError
from fewwords.studies.demonstratives.added import read_forms, score_added
from fewwords.studies.demonstratives.paradigm import paradigms_of
from support import ROOT

HEADER = "distance,place,goal,source\n"
CANDIDATES = pd.DataFrame({"paradigm": ["ABC/DEF/GGH", "AAB/CCD/CCD"], "gnid": [0.1, 0.2]})


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.csv").write_text(text, encoding=encoding)
    return paradigms_of(read_forms(tmp_path / "mine.csv"), "far")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "D1,a,a,b\nD2,c,c,d\nD3,c,c,d\n",
        HEADER + "far,NA,NA,nan\nnear,Á, á ,-\n",
        "My notes\n\nType;Source;Goal;Place;Comment\n1;b;a;a;x\n2;d;c;c;\n",
        ",Place,Goal,Source\nproximal,a/e,e / a,a\ndistal,V,v,N\n",
        HEADER + "D1,-,–,b\nD2,c-e,c‐e,d\n",
        HEADER + "D1,a,e,a\nD1,e,a,\nD2,1,1,01\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_ways_to_write_one_paradigm(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == {"mine": "AAB/CCD/CCD"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "D1,a,,b\n", "row 2: mine has no goal form at D1"),
        (HEADER + "D1,a,a,b\nD4,a,a,b\n", "row 3: unknown distance 'D4'"),
        (HEADER + "D2,a,a,b\n", "no row for D1"),
        (HEADER + "D1,a,e,a,b\n", "'b' is under no header"),
        (HEADER, "has 0 rows"),
        ("place,goal,source\na,a,b\n", "no 'distance' column"),
        ("distance,place,goal,goal,source\nD1,a,a,a,b\n", "two columns could be the goal"),
        ("language," + HEADER + "Aa,D1,a,a,b\n,D2,a,a,b\n", "row 3: the language is missing"),
        ("a,b\n1,2\n", "no header with the columns place, goal and source"),
    ],
)
def test_faults_are_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_the_example_gets_its_candidates_scores():
    scores = score_added(CANDIDATES, str(ROOT / "examples/demonstratives"))["scores"]
    assert scores.set_index("language")["gnid"].to_dict() == {
        "Present-day English": 0.2,
        "Early Modern English": 0.1,
    }


def test_no_folder_gives_empty_tables(tmp_path):
    tables = score_added(CANDIDATES, str(tmp_path / "absent"))
    assert [len(table) for table in tables.values()] == [0, 0]
