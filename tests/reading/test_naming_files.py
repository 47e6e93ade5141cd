import unicodedata

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fewwords import InputError
from fewwords.color.notation import chip_stimuli
from fewwords.color.synthetic import generate_survey
from fewwords.reading import sheet
from fewwords.reading.options import Reading
from fewwords.reading.responses import read_naming
from fewwords.reading.text import decoded

TERMS = ["NA", "null", "1", "rõjo", "绿", "'ula", "ʔaɬq’ʷə", "зелёный"]
ROWS = [
    (speaker, chip, TERMS[(chip + speaker // 3) % 8])
    for speaker in (1, 2, 3)
    for chip in range(1, 17)
]
CLEAN = "speaker,chip,term\n" + "".join(f"{s},{c},{t}\n" for s, c, t in ROWS)
LONG = pd.DataFrame(ROWS, columns=["speaker", "chip", "term"])
COUNTS = pd.crosstab(LONG["chip"], LONG["term"])
EXPECTED = LONG.groupby(["chip", "term"]).size().to_dict()


@pytest.fixture(scope="module")
def chips():
    return generate_survey(0)["chips"]


@pytest.fixture
def read(tmp_path, chips):
    def read(content, name="field.csv", **reading):
        path = tmp_path / name
        if callable(content):
            content(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_naming([(path, Reading.of({"missing": ""} | reading))], chip_stimuli(chips))

    return read


def counts(data):
    return data.responses.groupby(["chip", "term"])["count"].sum().to_dict()


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title rows": "Color terms, 2026\nchip,Munsell set\n\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "stray spaces": CLEAN.replace(",", " ,\u00a0 ").replace("\n", " \n"),
    "header case": CLEAN.replace("speaker,chip,term", "SPEAKER,Chip No.,Term"),
    "decomposed accents": CLEAN[:200] + unicodedata.normalize("NFD", CLEAN[200:]),
    "quotes": LONG.to_csv(index=False, quoting=1),
    "data frame index": LONG.to_csv(),
    "repeated header": CLEAN.replace("2,1,", "speaker,chip,term\n2,1,"),
    "no responses": CLEAN + "4,1,*\n4,2,\n4,,\n",
    "chips as decimals": LONG.astype({"chip": float}).to_csv(index=False),
    "count column": LONG.groupby(["term", "chip"]).size().rename("Count").to_csv(),
    "headerless survey layout": "".join(f"7\t{s}\t{c}\t{t}\n" for s, c, t in ROWS),
    "counts": COUNTS.to_csv(),
    "counts with blanks": COUNTS.replace(0, "").to_csv(),
    "counts without a corner": COUNTS.rename_axis(None).to_csv(),
    "counts with totals": pd.crosstab(LONG["chip"], LONG["term"], margins=True).to_csv(),
    "weights under another header": LONG.groupby(["term", "chip"]).size().rename("Weight").to_csv(),
    "row numbers headed n": LONG.rename_axis("n").to_csv(),
    "totals under a longer name": pd.crosstab(
        LONG["chip"], LONG["term"], margins=True, margins_name="Total responses"
    ).to_csv(),
    "a total that counts blanks too": COUNTS.assign(Total=4).to_csv(),
    "a first column of totals": COUNTS.assign(N=3)[["N", *COUNTS.columns]].to_csv(),
    "counts with notes": COUNTS.assign(Notes="checked").to_csv(),
    "speakers": LONG.pivot(index="chip", columns="speaker", values="term").to_csv(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(read, content):
    assert counts(read(content)) == EXPECTED


@pytest.mark.parametrize("table", [LONG, COUNTS.reset_index()], ids=["long", "wide"])
def test_workbooks_and_parquet(read, table):
    def with_cover(path):
        with pd.ExcelWriter(path) as book:
            pd.DataFrame({"About": ["Collected in 2026"]}).to_excel(
                book, sheet_name="Notes", index=False
            )
            table.replace("1", 1.0).to_excel(
                book, sheet_name="Data", index=False, startrow=2, startcol=1
            )

    assert counts(read(with_cover, "field.xlsx")) == EXPECTED
    assert counts(read(table.to_parquet, "field.parquet")) == EXPECTED
    assert counts(read(table.set_index("chip").to_parquet, "indexed.parquet")) == EXPECTED


@given(st.lists(st.text("aeoukʔɬŋɛɔəʃɓʷʰ’éñ绿кра", min_size=1, max_size=5), min_size=1, max_size=6))
@settings(max_examples=200)
def test_valid_utf8_is_never_taken_for_another_encoding(terms):
    text = "chip,term\n" + "".join(f"{chip},{term}\n" for chip, term in enumerate(terms))
    assert {decoded(text.encode(name)) for name in ("utf-8", "utf-8-sig", "utf-16")} == {text}


def test_windows_text(read):
    content = "chip;term\n1;grün\n2;weiß\n3;Grün\n4;schwarz\n".encode("cp1252")
    assert read(content).responses["term"].nunique() == 3


@pytest.mark.parametrize("written", [{"sep": ";", "decimal": ","}, {"decimal": ","}, {}])
def test_proportions(read, written):
    data = read((COUNTS / 3).to_csv(**written))
    assert counts(data) == pytest.approx({key: count / 3 for key, count in EXPECTED.items()})
    assert data.languages["proportions"].item()


def test_every_notation_finds_its_chip(read, chips):
    munsell = [
        f"N {c.value:g}/"
        if c.hue == "N"
        else f"{c.hue.replace('.50', ',5').lower()} {c.value:g}/{c.chroma}"
        for c in chips.itertuples()
    ]
    for written in (chips["row"].str.lower() + chips["column"].astype(str), munsell):
        data = read(pd.DataFrame({"chip": written, "term": "x"}).to_csv(index=False))
        assert data.responses["chip"].tolist() == chips["chip"].tolist()


def test_terms_that_differ_in_case_are_joined_within_a_language_and_reported(read):
    data = read("language,chip,term\nA,1,rot\nA,2,Rot\na,3,rot\nB,1,ROT\n")
    assert data.responses["term"].tolist() == ["rot", "rot", "rot", "ROT"]
    assert data.languages["joined_terms"].tolist() == ["Rot → rot", ""]


@pytest.mark.parametrize("term", ["note", "item", "lang", "N"])
def test_a_term_that_resembles_a_header_is_kept(read, term):
    data = read(COUNTS.rename(columns={"rõjo": term}).to_csv())
    assert counts(data) == {(c, t.replace("rõjo", term)): n for (c, t), n in EXPECTED.items()}


def test_whole_percentages_are_proportions(read):
    assert read((100 * COUNTS / 3).round().to_csv()).languages["proportions"].item()


def test_options_name_columns_and_settle_layouts(read):
    renamed = CLEAN.replace("chip,term", "Farbe,Wort")
    assert counts(read(renamed, chip="farbe", term="Wort")) == EXPECTED
    numbers = "chip,Ana,Ben\n1,1,1\n2,2,1\n"
    assert counts(read(numbers, layout="speakers")) == {(1, "1"): 2, (2, "1"): 1, (2, "2"): 1}
    assert counts(read(numbers, layout="counts"))[2, "Ana"] == 2
    assert counts(read(numbers.replace("Ana,Ben", "S1,S2")))[1, "1"] == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\nchip,term\n1,a\n331,b\n", r"field.csv, row 5: unknown chip '331'"),
        ("chip,term\nA1,a\n", "row 2: unknown chip 'A1'"),
        ("chip,term\n,a\n", "row 2: the chip is missing"),
        ("chip,Ana,Ben\n1,1,1\n2,2,1\n", "row 1: these numbers could be counts"),
        ("chip,Ana,Ben,Cy\n1,0,0,0\n2,1,1,1\n3,2,2,1\n", "these numbers could be counts"),
        ("chip,a,b\n1,3,0\n2,0,3\n3,0,3\n4,3x,0\n", "row 5: '3x' is not a number, under 'a'"),
        ("chip,term,count\n1,a,-2\n", "row 2: -2 is negative"),
        ("chip,term,count\n1,a,\n", "row 2: a number is missing"),
        (
            "chip;term;count\n1;a;1,200\n",
            "row 2: '1,200' could have decimals or a thousands separator",
        ),
        ("chip,answer\n1,a\n1,b\n", "row 3: chip '1' has a second row"),
        ("speaker,chip,answer\n1,1,a\n", "no 'term' column"),
        ("chip,term,Term\n1,a,b\n", "two columns are headed"),
        ("chip,term\n1,light,blue\n", "row 2: 'blue' is under no header"),
        ("language,chip,term\nA,1,a\n,2,b\n", "row 3: the language is missing"),
        ('chip,term\n1,"a\n2,b\n', "quotation mark"),
        ('chip,term\n1,"a\n2,b\n3,"c\n4,d\n', "row 2: a quotation mark"),
        ("chip,term,Anzahl\n1,a,3\n1,b,1\n2,b,4\n", "'Anzahl' may hold counts"),
        ("chip,Ana,Ben,Notiz\n1,a,a,unsure\n2,b,a,\n", "'Notiz' does not look like a speaker"),
        ("chip,hue,a,b\n1,7,3,0\n2,0,0,3\n", "'hue' does not look like a term"),
        ("chip,response,Ben\n1,a,a\n2,b,a\n", "'Ben' holds what 'response' holds"),
        ("chip,Ana,Ben\n", "no response"),
        ("colour,name\n1,a\n", "--chip colour"),
        ("chip,term\n1,*\n", "no response"),
        ("", "empty"),
        (bytes(range(256)), "not a text table"),
    ],
)
def test_faults_are_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("name", ["field.xlsx", "field.parquet"])
def test_damaged_files_are_named(read, name):
    with pytest.raises(InputError, match=name):
        read(CLEAN, name)


def test_two_sheets_of_data_need_a_choice(read):
    def two(path):
        with pd.ExcelWriter(path) as book:
            LONG.head(3).to_excel(book, sheet_name="Pilot", index=False)
            LONG.to_excel(book, sheet_name="Main", index=False)

    with pytest.raises(InputError, match="several sheets hold data"):
        read(two, "field.xlsx")
    assert counts(read(two, "field.xlsx", sheet="Main")) == EXPECTED


def test_a_table_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_CELLS", 100)
    with pytest.raises(InputError, match="over the limit"):
        read(CLEAN)
