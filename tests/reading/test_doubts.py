"""What is asked, what is simply read, and that the advice in a question works."""

import argparse
import re
import shlex
import zipfile
from pathlib import Path

import jsonschema
import numpy as np
import openpyxl
import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from fewwords import InputError, Model
from fewwords.color.notation import chip_stimuli
from fewwords.color.stimuli import colors_of
from fewwords.color.synthetic import generate_survey
from fewwords.reading.cldf import without_companions
from fewwords.reading.options import Reading, add_reading_flags, reading_flags
from fewwords.reading.questions import AmbiguityError
from fewwords.reading.responses import read_naming
from fewwords.reading.stimuli import NoStimuliError, Stimuli
from support import ROOT

TIMES = Stimuli.labelled(pd.Index(["dawn", "noon", "dusk"], name="meaning"))
SCHEMA = yaml.safe_load((ROOT / "workflow/schemas/config.yaml").read_text())["$defs"]["reading"]


@pytest.fixture(scope="module")
def survey():
    return generate_survey(0)


@pytest.fixture
def read(tmp_path, survey):
    def read(content, **options):
        stimuli = TIMES if "dawn" in str(content) else chip_stimuli(survey["chips"])
        if isinstance(content, str):
            (tmp_path / "field.csv").write_text(content, encoding="utf-8")
            content = tmp_path / "field.csv"
        return read_naming([(content, Reading.of(options))], stimuli)

    return read


def said(data):
    """The responses in brief, as in "dawn:a noon:b×2"."""
    counts = data.responses.groupby([data.responses.columns[2], "term"])["count"].sum()
    return " ".join(f"{m}:{term}" + f"×{n:g}" * (n != 1) for (m, term), n in counts.items())


def one_language(survey):
    return survey["responses"].query("language == '5'")[["speaker", "chip", "term"]]


# A table, and what it says under each of the answers, in the order in which they are offered.
QUESTIONS = {
    "meaning,term\ndawn,a\nnoon,NA\n": ["dawn:a", "dawn:a noon:NA"],
    "meaning,term\ndawn,na\nnoon,–\ndusk,NA\n": ["dawn:na", "dawn:NA dusk:NA noon:–"],
    '"meaning","term"\n"dawn","a"\n"noon","null"\n': ["dawn:a", "dawn:a noon:null"],
    "meaning,term\ndawn,a\nnoon,#REF!\n": ["dawn:a"],
    "meaning,term\ndawn,a\nnoon,a/b\n": ["dawn:a noon:a noon:b", "dawn:a noon:a/b"],
    "meaning,term\ndawn,a|b\nnoon,b|a\n": ["dawn:a dawn:b noon:a noon:b", "dawn:a|b noon:b|a"],
    "meaning,word,response\ndawn,a,b\nnoon,a,c\n": ["dawn:a noon:a", "dawn:b noon:c"],
    "target,foil,term\ndawn,noon,a\nnoon,dusk,b\n": ["dawn:a noon:b", "dusk:b noon:a"],
    "chip,item,term\n1,2,a\n": ["1:a", "2:a"],
    "trial,term\n1,a\n2,b\n": ["1:a 2:b"],
    ",shade,term\n1,red.png,a\n2,blue.png,b\n": ["1:a 2:b"],
    "chip,term\n0,a\n1,b\n": ["1:a 2:b"],
    "Person,1,2\nAna,3,0\nBen,0,4\n": ["1:0 1:3 2:0 2:4", "1:Ana×3 2:Ben×4"],
    "meaning,term\ndawn,a\nrain,b\n": ["dawn:a"],
    "speaker,dawn,noon,dsuk\nAna,a,b,b\n": ["dawn:a noon:b"],
    "meaning,answer\ndawn,a\ndawn,b\n": ["dawn:a dawn:b"],
    "Wort,dawn,noon\na,yes,no\nb,no,yes\n": ["dawn:a noon:b"],
    "meaning,a,b\ndawn,1,1\nnoon,2,1\n": [
        "dawn:a dawn:b noon:a×2 noon:b",
        "dawn:1×2 noon:1 noon:2",
    ],
    "term,dawn,noon\na,1,?\nb,0,1\n": ["dawn:a noon:b"],
    "meaning,term,Anzahl\ndawn,a,3\ndawn,b,1\nnoon,b,1\n": [
        "dawn:a×3 dawn:b noon:b",
        "dawn:a dawn:b noon:b",
    ],
    "meaning,term,ok\ndawn,a,1\ndawn,b,0\nnoon,a,0\nnoon,b,1\n": [
        "dawn:a noon:b",
        "dawn:a noon:b",
        "dawn:a dawn:b noon:a noon:b",
    ],
    "meaning,response,Ben\ndawn,a,a\nnoon,b,a\n": ["dawn:a noon:b", "dawn:a×2 noon:a noon:b"],
    "meaning,Ana,Ben,Notiz\ndawn,a,a,odd\n": ["dawn:a×2 dawn:odd"],
}


@pytest.mark.parametrize(("content", "readings"), QUESTIONS.items())
def test_advice_works_as_it_is_printed(read, content, readings):
    with pytest.raises(AmbiguityError, match=r"field\.csv, row \d") as asked:
        read(content)
    parser = argparse.ArgumentParser()
    add_reading_flags(parser)
    flags = re.findall(r"^  (--.*?)  ", str(asked.value), re.M)
    found = [said(read(content, **reading_flags(parser.parse_args(shlex.split(f))))) for f in flags]
    assert found == readings

    setting = yaml.safe_load(re.search(r"write it as (.*), and in Python", str(asked.value))[1])
    jsonschema.validate({"field.csv": setting}, SCHEMA)
    assert said(read(content, **setting)) == found[0]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("meaning,term\ndawn,na\nnoon,#N/A\ndusk,none\n", "dawn:na dusk:none"),
        ('"meaning","term"\n"dawn","NA"\n"noon",NA\n"dusk","x"\n', "dawn:NA dusk:x"),
        ('"meaning","term"\n"dawn","x,NA,y"\n"noon",NA\n', "dawn:x,NA,y"),
        ('"meaning" "term"\n"1" "dawn" "a b"\n"2" "noon" NA\n', "dawn:a b"),
        ("meaning,term\ndawn,either/or\nnoon,[ˈama]\n", "dawn:either/or noon:[ˈama]"),
        ('meaning,term\ndawn,"[""\\u00e9"", null]"\nnoon,[]\n', "dawn:é"),
        ('meaning,term\ndawn,[\'a\' \'b\']\nnoon,"c(""a"", NA)"\n', "dawn:a dawn:b noon:a"),
        ('meaning,term\ndawn,"[a, b]"\nnoon,[a]\n', "dawn:a dawn:b noon:a"),
        ("Zeit,Ana,Ben\ndawn,item,item\nnoon,word,item\n", "dawn:item×2 noon:item noon:word"),
        ("meaning,Ana,Ben\ndawn,noon,dawn\nnoon,noon,noon\n", "dawn:dawn dawn:noon noon:noon×2"),
        ("speaker,dawn,noon\nAna,dawn,noon\nBen,noon,noon\n", "dawn:dawn dawn:noon noon:noon×2"),
        (",B1,B2\n1,a,a\n2,a,b\n3,b,b\n", "1:a×2 2:a 2:b 3:b×2"),
        ("term,dawn,noon\na,x,\nb,,x\n", "dawn:a noon:b"),
        ("term,dawn,noon,Total\na,2,0,2\nb,1,3,4\nTotal,3,3,6\n", "dawn:a×2 dawn:b noon:b×3"),
        ("meaning,a,b\ndawn,yes,no\nnoon,no,yes\n", "dawn:a noon:b"),
        ("meaning,word,b\ndawn,0.5,0.5\nnoon,0,1\n", "dawn:b×0.5 dawn:word×0.5 noon:b"),
        ("meaning,a,b\ndawn,3,0\nnoon,0,2\nSumme,3,2\n", "dawn:a×3 noon:b×2"),
    ],
)
def test_what_is_in_no_doubt_is_simply_read(read, content, expected):
    assert said(read(content)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "F1,a\nF2,b\n",
        "1,17,a\n1,18,b\n",
        "Notes\n1,1,17,a\n1,1,18,b\n",
        "Farbe,Wort\nZ9,a\nF1,b\nF2,b\n",
    ],
)
def test_no_row_of_data_is_taken_for_a_title_or_a_header(read, content):
    with pytest.raises(InputError, match=r"must name the columns|row 2: unknown chip 'Z9'"):
        read(content)


@pytest.mark.parametrize(
    "content", ["chip,term\n#000123,a\n", ",shade,term\n1,#c8283c,a\n2,#28965a,b\n"]
)
def test_hex_codes_are_never_taken_for_chips(read, content):
    with pytest.raises(NoStimuliError):
        read(content)


@pytest.mark.parametrize("stray", ["null", "a/b"])
def test_a_rare_doubt_is_reported_unless_it_matters_to_one_language(read, stray):
    table = "language,meaning,term\n" + "big,dawn,a\n" * 100 + f"big,noon,{stray}\n"
    assert repr(stray) in read(table).languages["read_as"].item()
    with pytest.raises(AmbiguityError):
        read(table.replace("big,noon", "small,dawn,a\nsmall,noon"))


def test_na_among_abbreviations_is_a_term_only_if_it_names_a_region(read, survey):
    rows = one_language(survey)
    assert (read(rows.to_csv()).responses["term"] == "NA").sum() == (rows["term"] == "NA").sum()
    gaps = np.random.default_rng(0).random(len(rows)) < 0.05
    with pytest.raises(AmbiguityError, match="--missing NA"):
        read(rows.assign(term=rows["term"].replace("NA", "NE").mask(gaps, "NA")).to_csv())


def test_chips_numbered_along_the_grid_are_noticed(read, survey):
    rows = one_language(survey).replace("NA", "NE")
    in_grid = survey["chips"].sort_values(["row", "column"])["chip"]
    renumbered = rows.assign(chip=pd.Index(in_grid).get_indexer(rows["chip"]) + 1).to_csv()
    with pytest.raises(AmbiguityError, match="no more coherent than a shuffle"):
        read(renumbered)
    assert said(read(renumbered, numbering="grid")) == said(read(rows.to_csv()))


def test_case_can_be_kept(read):
    table = "meaning,term\ndawn,Sie\nnoon,sie\n"
    assert said(read(table)) == "dawn:Sie noon:Sie"
    assert said(read(table, keep_case=True)) == "dawn:Sie noon:sie"


@pytest.mark.parametrize("where", [["day=1", "ok=TRUE"], {"day": [1, 3], "ok": True}])
def test_rows_can_be_chosen(read, where):
    table = "meaning,term,day,ok\ndawn,a,1.0,true\nnoon,b,2,true\ndusk,c,1,false\n"
    assert said(read(table, where=where)) == "dawn:a"


@pytest.mark.parametrize(
    "options",
    [{"colour": "x"}, {"layout": "wide"}, {"where": "a"}, {"missing": [None]}, {"keep_case": "no"}],
)
def test_faulty_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Reading.of(options)


def test_the_settings_know_every_flag():
    parser = argparse.ArgumentParser()
    add_reading_flags(parser)
    known = set(SCHEMA["additionalProperties"]["properties"])
    assert known == {*vars(parser.parse_args([])), "meaning", "nearest_chip"}


def test_columns_that_describe_speakers_are_kept(read):
    data = read("speaker,meaning,term,age,rt\nA,dawn,a,old,1\nA,noon,a,,2\nB,dawn,b,young,3\n")
    assert data.speakers.drop(columns="language").to_numpy().tolist() == [
        ["A", "old"],
        ["B", "young"],
    ]
    assert "no use for 'age', 'rt'" in data.languages["read_as"].item()


def test_a_workbooks_errors_and_merged_cells(tmp_path):
    def saved(*rows, merged=None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        if merged:
            book.active.merge_cells(merged)
        book.save(tmp_path / "field.xlsx")
        return read_naming([(tmp_path / "field.xlsx", Reading())], TIMES).responses

    rows = [["speaker", "meaning", "term"], ["A", "dawn", "a"], [None, "noon", "b"]]
    assert saved(*rows, ["B", "dusk", "#N/A"], merged="A2:A3")["speaker"].tolist() == ["A", "A"]
    for error in ("#REF!", "#DIV/0!"):
        with pytest.raises(InputError, match=f"row 3: '{error}' is not a number"):
            saved(["meaning", "a", "b"], ["dawn", 3, 0], ["noon", error, 2], ["dusk", 0, 3])


# A span of 6 overshoots, as those that pandas writes do.
@pytest.mark.parametrize("span", [2, 6])
def test_a_term_merged_over_rows_counts_in_each_row_of_an_opendocument_file(span, tmp_path):
    def cell(text, more=""):
        value = f'office:value-type="string"><text:p>{text}</text:p>'
        return f"<table:table-cell {more} {value}</table:table-cell>"

    def row(*cells):
        margin = '<table:table-cell table:number-columns-repeated="2"/>'
        return f"<table:table-row>{margin}{''.join(cells)}</table:table-row>"

    blank = '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
    sheets = {
        "cover": [row(cell("Field notes"))],
        "data": [
            blank,
            row(cell("meaning"), cell("term")),
            row(cell("dawn"), cell("a", f'table:number-rows-spanned="{span}"')),
            row(cell("noon"), "<table:covered-table-cell/>"),
            row(cell("dusk"), cell("b")),
        ],
    }
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(rows)}</table:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(tmp_path / "field.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
        )
    read = read_naming([(tmp_path / "field.ods", Reading())], TIMES).responses
    assert read["term"].tolist() == ["a", "a", "b"]


@given(st.integers(0, 1000), st.integers(1, 4), st.booleans())
def test_an_encoder_in_a_data_frame_is_read_exactly(seed, words, labelled):
    encoder = pd.DataFrame(np.random.default_rng(seed).dirichlet([0.5] * words, size=5))
    model = Model(np.eye(5))
    read = model.read(encoder.rename_axis("meaning") if labelled else encoder).responses
    assert read["count"].tolist() == encoder.to_numpy().ravel().tolist()


def test_a_data_frame_has_its_own_gaps_and_lists(read):
    frame = pd.DataFrame({"term": ["NA", None, np.array(["a", "b"])]}, ["dawn", "noon", "dusk"])
    assert said(read(frame)) == "dawn:NA dusk:a dusk:b"


def test_of_a_dropped_data_set_only_the_form_table_is_read():
    files = sorted((Path(__file__).parent / "cases/domains/wordlist/cldf").iterdir())
    assert [file.name for file in without_companions(files)] == ["words.csv"]


@pytest.mark.parametrize("columns", ["code\nred,#ff0000", "gloss,r,g,b\nred,fire,255,0,0"])
def test_a_table_of_colors_may_hold_text(tmp_path, columns):
    (tmp_path / "colors.csv").write_text(f"name,{columns}\n")
    assert colors_of(tmp_path / "colors.csv").equals(colors_of({"red": "#ff0000"}))


def test_speakers_that_look_alike_are_named(read):
    data = read("speaker,meaning,term\nAna,dawn,a\nANA,noon,b\n")
    assert "'Ana' and 'ANA' as different speakers" in data.languages["read_as"].item()
