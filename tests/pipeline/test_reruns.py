import pytest

from support import DEMO, copy_of_project, planned, snakemake, use_dead_addresses


def test_a_second_run_does_nothing(demo):
    assert "Nothing to be done" in snakemake(demo, "--configfile", DEMO)


@pytest.mark.parametrize(
    ("setting", "reruns", "spares"),
    [
        ("color={variance: 50}", "trace_frontier", "find_capacities"),
        ("color={rkk_restarts: 9}", "score_languages", "trace_frontier"),
        ("figures={formats: [pdf]}", "draw_figure3", "score_languages"),
    ],
)
def test_a_setting_reruns_what_depends_on_it(demo, setting, reruns, spares):
    rules = planned(demo, "--configfile", DEMO, "--config", setting)
    assert reruns in rules
    assert spares not in rules


@pytest.mark.parametrize(
    ("module", "reruns", "spares"),
    [
        ("plotting.py", "draw_figure5", "score_languages"),
        ("studies/color/figures/maps.py", "draw_figure4", "draw_figure5"),
        ("core/vocabulary.py", "trace_frontier", "generate_survey"),
    ],
)
def test_a_module_reruns_what_depends_on_it(demo, tmp_path, module, reruns, spares):
    copy_of_project(tmp_path)
    with (tmp_path / "workflow/fewwords" / module).open("a") as file:
        file.write("EDITED = True\n")
    rules = planned(demo, "--configfile", DEMO, project=tmp_path)
    assert reruns in rules
    assert spares not in rules


def test_an_unknown_setting_stops_the_run_before_any_job(tmp_path):
    printed = snakemake(tmp_path, "--config", "color={sigma: 8}", succeeds=False)
    assert "color: unknown key 'sigma'" in printed
    assert "Traceback" not in printed
    assert 'File "' not in printed
    assert not (tmp_path / "results").exists()


def test_a_damaged_raw_file_is_named_and_kept(tmp_path):
    use_dead_addresses(tmp_path)
    (damaged := tmp_path / "data/raw/wcs/WCS-Data-20110316.zip").parent.mkdir(parents=True)
    damaged.write_bytes(b"PK")
    ending = snakemake(tmp_path, "color", succeeds=False)[-2000:]
    assert "data/raw/wcs/WCS-Data-20110316.zip: wrong checksum" in ending
    assert "Put a copy at data/raw/wcs/WCS-Data-20110316.zip" in ending
    assert damaged.read_bytes() == b"PK"
