import pytest

from fewwords import InputError
from fewwords.reading.matrix import read_matrix
from fewwords.reading.meanings import read_coordinates, read_similarities


@pytest.mark.parametrize(
    "content",
    [
        "meaning,1,2\nNA,0.5,2\nb,3,0\n",
        ",1,2\nNA,0.5,2\nb,3,\n",
        "My table\nsaved;2026\n\n;1;2\nNA;0,5;2\n;;\nb;3;0\n",
        '"1","2"\n"NA",0.5,2\n"b",3,0\n',
        "x\t1\t2\tTotal\nNA\t50%\t2\t2.5\nb\t3\t0\t3\nTotal\t3.5\t2\t5.5\n",
        "x,1,2,Row Total\nNA,0.5,2,2.5\nb,3,0,3\nColumn Total,3.5,2,5.5\n",
        "x,1,2,All\nNA,0.5,2,2.5\nb,3,0,3\nAll,3.5,2,5.5\n",
        "x,1,2,Remarks\nNA,0.5,2,checked\nb,3,0,\n",
        "x,1,2,Gesamt\nNA,0.5,2,2.5\nb,3,0,3\nSumme,3.5,2,5.5\n",
        '"","label","1","2"\n"1","NA",0.5,2\n"2","b",3,0\n',
        "x,1,2\nNA,0.5,2\nx,1,2\nb,3,0\n",
        "x;1;2\nNA;0.500;2.000\nb;3;0\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    (path := tmp_path / "table.csv").write_text(content)
    assert read_matrix(path).to_dict("index") == {"NA": {"1": 0.5, "2": 2}, "b": {"1": 3, "2": 0}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",x,y\na,1,nan\n", "row 2: 'nan' is not a number"),
        (",x,y\na,1,-1\n", "row 2: -1 is negative"),
        (",x,y\na,1,2\na,2,1\n", "row 3: the label 'a' is used twice"),
        (",x,y\na,1,2\n,2,1\n", "row 3: this row has no label"),
        (",x,y\na,1,2\nb,2,1,5\nc,1,1\nd,1,1\n", "row 3: '5' is under no header"),
        ("a,0.2,0.8\nb,0.4,0.6\nc,0.5,0.5\n", "row 1: this looks like data"),
        ("x,y,z\n0.2,0.1,0.1\n0.1,0.3,0.1\n", "row 2: this row begins with a number"),
        ("x,y,z\n5,1,1\n2,3,1\n9,0,4\n", "row 2: this row begins with a number"),
        (",x,y\na,1,2\nSource: my notes\n", "row 3: 'Source: my notes' has no numbers"),
        ("a,3,1\nb,1,3\nc,2,5\n", "row 1: this looks like data"),
        ("w;a;b\nx;1.200;30\ny;15;2.500\n", "row 2: '1.200' could have decimals or a thousands"),
        ("w\ta\tb\nx\t0,5\t3\ny\t1\t2.500\n", "row 3: '2.500' could have decimals or a thousands"),
        (",a,b,Total\nx,0.5,0.5,20\ny,0.1,0.9,25\n", "'Total' looks like a total or a sample size"),
        (",a,b,c\nx,9,1,10\ny,1,9,10\n", "'c' is the sum of the others, which could be chance"),
        (",a,b\nx,1,#DIV/0!\n", "row 2: '#DIV/0!' is not a number"),
        (",a,b,\na,,7,0\nb,0.5,2,7\nc,2,2,7\n", "row 2: '0' is under no header"),
        ("just words\n", "no header row"),
    ],
)
def test_faults_are_named(tmp_path, content, message):
    (path := tmp_path / "table.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_matrix(path)


def test_a_coordinate_is_never_taken_for_a_label(tmp_path):
    (path := tmp_path / "stimuli.csv").write_text("L,a,b\n50,10,20\n60,-10,5\n70,3,3\n")
    with pytest.raises(InputError, match="the first column must label the rows"):
        read_matrix(path, signed=True)


@pytest.mark.parametrize(
    ("content", "signed", "shape"),
    [
        (",m,n,ng\nm,40,8,2\nn,45,48,7\nng,5,40,5\n", False, (3, 3)),
        (",x,y\nsome,50,70\nmost,50,30\nall,101,99\n", False, (3, 2)),
        ("meaning,need\nnone,1\nsome,2\nall,3\n", False, (3, 1)),
        (",x,y\nfew,5,1\ntotal,9,9\nmany,1,5\n", False, (3, 2)),
        ("meaning,share\nnone,0\nsome,0.3\nmost,0.7\nall,1\n", True, (4, 1)),
        (",neck,body,total height\njar,1,5,6\nbottle,4,9,13\n", True, (2, 3)),
        (",x,y,z\na,.25,.25,.5\nb,.1,.4,.5\n", False, (2, 3)),
        ("word,Genre,Genre\n,news,fiction\nthe,1,2\n", False, (1, 2)),
        ("Counts,2026\n,news,fiction\nthe,1,\n", False, (1, 2)),
        (";x;y\na;33.333;66.667\nb;50;50\n", False, (2, 2)),
        (",x,y\na,33.333,50\nb,66.667,50\n", False, (2, 2)),
    ],
)
def test_data_that_resembles_totals_or_thousands_is_kept(tmp_path, content, signed, shape):
    (path := tmp_path / "table.csv").write_text(content)
    assert read_matrix(path, signed).shape == shape


def test_many_sums_are_a_total_whatever_they_are_called(tmp_path):
    rows = "".join(f"m{row},{row},2,{row + 2}\n" for row in range(5))
    (path := tmp_path / "table.csv").write_text(",a,b,合計\n" + rows, encoding="utf-8")
    assert read_matrix(path).columns.tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "content",
    [",a,b\na,1,.5\nb,,2\n", ",B,A\na,NA,1\nb,2,.5\n", "x,y,s\na,a,1\na,b,.5\nb,b,2\n"],
)
def test_a_similarity_given_once_holds_both_ways(tmp_path, content):
    (path := tmp_path / "table.csv").write_text(content)
    assert read_similarities(path).to_dict() == {"a": {"a": 1, "b": 0.5}, "b": {"a": 0.5, "b": 2}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y,s\na,b,.5\n", "the similarity of 'a' to itself is missing"),
        (",a,b\na,,\nb,.5,\n", "the similarity of 'a' to itself is missing"),
        (",a,b\na,1,\nb,,1\n", "the similarity of 'a' to 'b' is missing"),
        ("x,y,s\na,a,1\na,a,2\n", "row 3: the pair 'a', 'a' is listed twice"),
    ],
)
def test_no_similarity_is_made_up(tmp_path, content, message):
    (path := tmp_path / "table.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_similarities(path)


def test_labels_may_stand_anywhere_under_their_own_name(tmp_path):
    (path := tmp_path / "table.csv").write_text("x,meaning,y\n1,a,2\n3,b,4\n")
    assert read_coordinates(path).to_dict() == {"x": {"a": 1, "b": 3}, "y": {"a": 2, "b": 4}}
