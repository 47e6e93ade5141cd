"""Invented files, each a kind that researchers have: in Python, the command and the workflow.

Most of cases/naming is examples/color/fieldwork.csv saved in another way. A `.right.` file says the
same as its twin in a plain layout.
"""

import json
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml

import fewwords
from fewwords import InputError, Model
from fewwords.__main__ import main
from fewwords.reading.questions import AmbiguityError
from support import real_data, snakemake

CASES = Path(__file__).parent / "cases"
NAMING, DOMAINS = CASES / "naming", CASES / "domains"

# The options that each file needs, and its ε.
READ = {
    "trial_numbers.csv": ({}, 0.121),
    "r_row_names.csv": ({}, 0.155),
    "r_missing.csv": ({}, 0.126),
    "r_missing_wide.csv": ({}, 0.126),
    "excel_missing.csv": ({}, 0.126),
    "missing.right.csv": ({}, 0.126),
    "lists.csv": ({}, 0.107),
    "lists.right.csv": ({}, 0.107),
    "r_write_table.tsv": ({}, 0.121),
    "grid_order.right.csv": ({}, 0.158),
}
ASKED = {
    "two_chip_columns.csv": ({"chip": "munsell"}, 0.121),
    "numbered_from_zero.csv": ({"numbering": "from_zero"}, None),
    "grid_order.csv": ({"numbering": "grid"}, 0.158),
    "null_missing.csv": ({"missing": "null"}, 0.126),
    "two_terms_in_a_cell.csv": ({"split": ";"}, None),
    "mostly_blank.csv": ({"term": "recoded"}, None),
}
SETTLED = READ | ASKED | {"shift_jis.csv": ({"encoding": "shift_jis"}, None)}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FEWWORDS_MIRRORS", str(real_data("wcs")))
        patch.setenv("FEWWORDS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield fewwords.color.model()


@pytest.mark.real_data
@pytest.mark.parametrize("name", SETTLED)
def test_python_and_the_command_give_the_right_score(model, name, capsys):
    options, epsilon = SETTLED[name]
    found = model.score(model.read(NAMING / name, **options))["epsilon"].item()
    if epsilon is not None:
        assert found == pytest.approx(epsilon, abs=1e-3)
    flags = [f"--{option}={value}" for option, value in options.items()]
    assert main(["score", str(NAMING / name), "--json", *flags]) == 0
    [report] = json.loads(capsys.readouterr().out)
    assert report["epsilon"] == pytest.approx(found)
    assert "chips from" in report["read_as"]


@pytest.mark.real_data
@pytest.mark.parametrize("name", ASKED)
def test_the_command_names_the_flag_that_settles_a_doubt(model, name, capsys):
    assert main(["score", str(NAMING / name)]) == 1
    [(option, value)] = ASKED[name][0].items()
    assert f"  --{option} {shlex.quote(value)} " in capsys.readouterr().err


@pytest.mark.real_data
def test_what_was_read_and_what_is_said_of_it(model, tmp_path):
    def read(name):
        return model.read(NAMING / name, **SETTLED[name][0])

    assert len(read("lists.csv").responses) == 225
    assert read("two_terms_in_a_cell.csv").responses["term"].nunique() == 6
    assert "92 of 120 rows left out" in repr(read("mostly_blank.csv"))
    assert set(read("shift_jis.csv").responses["term"]) == {"赤", "黄", "白"}
    assert "which is a guess" in repr(model.read(NAMING / "shift_jis.csv"))

    fieldwork = read("r_write_table.tsv").responses.set_index(["speaker", "chip"])["term"]
    from_zero = read("numbered_from_zero.csv").responses.set_index(["speaker", "chip"])["term"]
    assert from_zero.equals(fieldwork[from_zero.index])

    with pytest.raises(InputError, match=r"row 2: '1\.200' could have decimals or a thousands"):
        model.read(NAMING / "thousands.tsv")
    with pytest.raises(InputError, match=r"row 2: .* the text of a question.*delete this row"):
        model.read(NAMING / "speaker_per_row.csv")
    header, _, *speakers = (NAMING / "speaker_per_row.csv").read_text().splitlines()
    (tmp_path / "export.csv").write_text("\n".join([header, *speakers]))
    export = model.read(tmp_path / "export.csv").responses.set_index(["speaker", "chip"])["term"]
    assert export.to_dict() == fieldwork.to_dict()


@pytest.mark.real_data
def test_the_workflow_and_the_command_take_the_same_settings(model, tmp_path, capsys):
    (folder := tmp_path / "data/languages").mkdir(parents=True)
    for name in SETTLED:
        shutil.copy(NAMING / name, folder)
    reading = {name: options for name, (options, _) in SETTLED.items()}
    (settings := tmp_path / "mine.yaml").write_text(yaml.safe_dump({"color": {"reading": reading}}))
    table = "results/color/added/tidy/responses.parquet"
    snakemake(tmp_path, table, "--configfile", settings, mirrors=real_data("wcs"))
    stored = pd.read_parquet(tmp_path / table).groupby("language")
    for name, options in reading.items():
        expected = model.read(NAMING / name, **options).responses[["chip", "term", "count"]]
        rows = stored.get_group(f"added:{Path(name).stem}")[expected.columns]
        assert rows.to_numpy().tolist() == expected.to_numpy().tolist()

    assert main(["score", str(folder / "null_missing.csv"), "--configfile", str(settings)]) == 0
    assert "87 of 990 rows left out" in capsys.readouterr().out


PLAIN = {"naming": (1.0, 0.344, 0.001)}
BY_HOUR = {"coordinates": "times.csv", "width": 1}
TWO = {"north": (None, None, 0.001), "south": (None, None, 0.086)}
# A domain's entry, and the complexity, accuracy and ε of its languages.
ENTRIES = {
    "judged": (
        BY_HOUR | {"naming": "judged.csv", "reading": {"judged.csv": {"where": "accepted=1"}}},
        {"judged": PLAIN["naming"]},
    ),
    "cldf": (
        BY_HOUR | {"naming": "cldf_forms.csv", "reading": {"*": {"other_meanings": "skip"}}},
        TWO,
    ),
    "folder": (
        BY_HOUR | {"naming": "wordlist", "reading": {"wordlist": {"other_meanings": "skip"}}},
        TWO,
    ),
    "term_per_row": (BY_HOUR | {"naming": "term_per_row.csv"}, TWO),
    "extra": ({"coordinates": "extra_number.csv", "width": 1, "dimensions": ["hour"]}, PLAIN),
    "gloss": (
        {"coordinates": "gloss_and_need.csv", "width": 1, "dimensions": ["hour"]}
        | {"need": "gloss_and_need.csv", "need_column": "need"},
        PLAIN,
    ),
    **{
        name.partition(".")[0]: ({"similarities": name, "gamma": 4}, {"naming": (1.0, 0.32, 0.01)})
        for name in ("triangle.csv", "pairs.csv", "similarities.right.csv")
    },
}


@pytest.fixture
def domains(tmp_path, monkeypatch):
    folder = shutil.copytree(DOMAINS, tmp_path / "domains")
    monkeypatch.chdir(folder)
    return folder


def assert_scores(scores, expected):
    assert sorted(scores.index) == sorted(expected)
    for language, values in expected.items():
        for measure, value in zip(("complexity", "accuracy", "epsilon"), values, strict=True):
            if value is not None:
                assert scores.loc[language, measure] == pytest.approx(value, abs=1e-3)


@pytest.mark.parametrize("table", [str, pd.read_csv], ids=["file", "frame"])
@pytest.mark.parametrize("name", ENTRIES)
def test_domains_in_python(domains, name, table):
    entry, expected = ENTRIES[name]
    if "coordinates" in entry:
        coordinates = table(entry["coordinates"])
        model = Model.from_coordinates(coordinates, 1, dimensions=entry.get("dimensions"))
    else:
        model = Model.from_similarities(table(entry["similarities"]), entry["gamma"])
    if "need" in entry:
        model = model.with_need(table(entry["need"]), entry["need_column"])
    naming = model.read(entry.get("naming", "naming.csv"), by_file=entry.get("reading"))
    assert_scores(model.score(naming), expected)


@pytest.mark.slow
def test_domains_in_the_workflow(domains):
    entries = {name: {"naming": "naming.csv"} | entry for name, (entry, _) in ENTRIES.items()}
    (domains / "mine.yaml").write_text(yaml.safe_dump({"domains": entries}))
    tables = {name: f"results/{name}/languages.parquet" for name in ENTRIES}
    snakemake(domains, *tables.values(), "--configfile", "mine.yaml")
    for name, (_, expected) in ENTRIES.items():
        scores = pd.read_parquet(domains / tables[name]).drop_duplicates("name")
        assert_scores(scores.set_index("name"), expected)


def test_what_is_asked_and_said_of_domains(domains, caplog):
    caplog.set_level("INFO")
    model = Model.from_coordinates("extra_number.csv", 1)
    assert "the dimensions 'hour', 'photo_width'" in caplog.text
    with pytest.raises(InputError, match=r"'gloss' cannot be a dimension.*`dimensions`"):
        Model.from_coordinates("gloss_and_need.csv", 1)
    with pytest.raises(AmbiguityError, match="--where accepted=1"):
        model.read("judged.csv")
    with pytest.raises(AmbiguityError, match=r"(?s)row 10: unknown meaning 'rain'.*skip"):
        model.read("cldf_forms.csv")
    skipped = model.read("cldf_forms.csv", other_meanings="skip")
    assert "1 row left out for other meanings ('rain')" in repr(skipped)


def test_joint_tables(tmp_path, capsys):
    def frontier(name):
        return main(["frontier", str(CASES / "joint" / name), "--out", str(tmp_path / "out.csv")])

    assert frontier("thousands.tsv") == 1
    assert "'1.200' could have decimals or a thousands separator" in capsys.readouterr().err
    assert frontier("totals_in_german.csv") == 0
    assert "I(M;U) = 0.5310" in capsys.readouterr().out
