"""Reading, saving and printing the page."""

import io
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from fewwords.claims import tally_sentence
from fewwords.pipeline.records import read_record
from fewwords.pipeline.studies import studies
from fewwords.report.page import build
from support import HOSTILE_NAME, ROOT, fewwords, real_data, snakemake

OPEN_ALL = "document.querySelectorAll('details').forEach(part => part.open = true)"


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, io.BytesIO(Path(download.value.path()).read_bytes())


@pytest.mark.parametrize("width", [390, 1280])
def test_the_first_screen_has_the_main_result(visit, report, width):
    page = visit(report, width)
    expect(page.locator(".result")).to_be_in_viewport(ratio=1)
    expect(page.locator("#opening-plane")).to_be_in_viewport()
    findings = pd.read_parquet(report.parent / "color/findings.parquet").set_index("id")
    wins = re.search(r"(\d+ of \d+) do", findings.loc["near_optimal", "evidence"])[1]
    expect(page.locator(".result")).to_contain_text(wins)


def test_terms_are_explained_where_they_first_appear(visit, report):
    page = visit(report)
    text = page.inner_text("main")
    for term in ("ε", "β", "gNID", "LI", "RKK+"):
        entry = page.locator("dt", has=page.locator("dfn", has_text=re.compile(re.escape(term))))
        first = re.search(rf"(?<!\w){re.escape(term)}(?!\w)", text).start()
        line = text[text.rfind("\n", 0, first) + 1 :].partition("\n")[0]
        assert line == entry.inner_text()
    assert "second-hand" in text


def test_every_figure_says_what_to_see_and_every_link_leads_somewhere(visit, report):
    page = visit(report)
    figures = page.locator("figure").evaluate_all(
        """all => all.map(figure => [
            figure.querySelector('.to-see').textContent.trim(), figure.querySelector('img').alt,
            figure.querySelector('[data-table]')?.dataset.table, figure.querySelector('a').hash,
        ])"""
    )
    assert figures
    assert all(map(all, figures))
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    targets = page.locator("a[href^='#'], [data-table]").evaluate_all(
        "all => all.map(link => link.hash?.slice(1) ?? `table-${link.dataset.table}`)"
    )
    assert len(ids) == len(set(ids))
    assert set(targets) <= set(ids)
    page.evaluate(OPEN_ALL)
    assert not re.search(r"\b(nan|NaN|undefined)\b", page.inner_text("main"))


def test_a_method_opens_when_it_is_followed(visit, report):
    page = visit(report)
    page.locator("#color figure").first.get_by_role("link", name="Method").click()
    expect(page.locator("#color-method ol")).to_be_in_viewport()


@pytest.mark.real_data
def test_every_study_is_told_and_no_miss_is_folded_away(visit, real_report):
    assert real_report.stat().st_size <= 12_000_000
    page, claims = visit(real_report), pd.read_parquet(real_report.parent / "claims.parquet")
    expect(page.locator("#top")).to_contain_text(tally_sentence(claims))
    for name, study in studies().items():
        expect(page.locator(f"#{name} .citation")).to_contain_text(study.citation)
        expect(page.locator(f"#{name} .answer")).to_contain_text(re.compile(r"\d"))
    for claim in claims.query("headline or verdict != 'reproduced'").to_dict("records"):
        shown = page.locator(f"#{claim['study']} [data-claim={claim['id']}]")
        expect(shown).to_be_visible()
        assert claim["cause"] in page.inner_text(f"#{claim['study']}")
    expect(page.locator("#game .caveat")).to_contain_text("far smaller than the paper's")
    assert page.locator("section").last.get_attribute("id") == "all-claims"
    expect(page.locator("#own-notice, #missing")).to_have_count(0)
    fewwords("audit", real_report.parent)


def test_claims_can_be_filtered(visit, report):
    page, claims = visit(report), pd.read_parquet(report.parent / "claims.parquet")
    rows = page.locator(".claims tr[data-study]:visible")
    expect(rows).to_have_count(len(claims))
    page.select_option("#claims-verdict", "not_testable")
    page.select_option("#claims-role", "result")
    page.reload()
    expect(rows).to_have_count(len(claims.query("verdict == 'not_testable' and role == 'result'")))
    page.fill("#claims-words", "PINK lacks")
    expect(rows).to_have_count(1)
    page.fill("#claims-words", "no such claim zzz")
    expect(page.locator("#claims-count")).to_have_text("No claim matches.")


def test_figures_and_tables_are_saved_whole(visit, report):
    page = visit(report)
    figure = page.locator("figure[data-file='color/figures/figure3.png']")
    name, content = saved(page, figure.get_by_role("button", name="Save as PNG"))
    assert name == "color-figures-figure3.png"
    with (
        Image.open(content) as copy,
        Image.open(report.parent / "color/figures/figure3.png") as own,
    ):
        assert np.array_equal(copy.convert("RGB"), own.convert("RGB"))

    figure.get_by_role("button", name="rotations", exact=True).click()
    expect(page.locator("#table-viewer")).to_contain_text("I(M;W)")
    name, content = saved(page, page.locator("#table-save"))
    assert name == "color-rotations.csv"
    copy = pd.read_csv(content, dtype={"language": str})
    stored = pd.read_parquet(report.parent / "color/rotations.parquet")
    pd.testing.assert_frame_equal(copy, stored, rtol=1e-14, atol=0, check_dtype=False)


def test_a_phone_has_everything_in_view(visit, report):
    page = visit(report, 390, color_scheme="dark", has_touch=True)
    page.evaluate(OPEN_ALL)
    beyond = page.locator("main :is(th, td, .verdict, button, img, select, .plane)").evaluate_all(
        "all => all.filter(one => one.getBoundingClientRect().right > 390).map(one => one.tagName)"
    )
    assert beyond == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 60

    page.locator("#color figure img").first.tap()
    assert page.locator("#figure-viewer img").bounding_box()["width"] > 2 * 390
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Contents").tap()
    page.get_by_role("navigation").get_by_text("All claims").tap()
    expect(page.locator("#all-claims h2")).to_be_in_viewport()
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.get_by_role("button", name="Contents")).to_be_in_viewport()


def test_printing_leaves_nothing_out(visit, report):
    page = visit(report, color_scheme="dark")
    page.fill("#claims-words", "zzz")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    hidden = page.locator("main :is(img, tbody tr, li, .palette:not([hidden]))").evaluate_all(
        "all => all.filter(one => !one.checkVisibility()).length"
    )
    assert hidden == 0
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("details[open]")).to_have_count(0)


@pytest.mark.slow
def test_the_demo_says_that_it_is_made_up(visit, demo):
    page = visit(demo / "results/demo/report.html")
    expect(page.get_by_text("Synthetic data.")).to_be_in_viewport()
    expect(page.locator("#own-notice, #missing, .verdicts")).to_have_count(0)
    assert "Yes." not in page.inner_text("#color .answer")


@pytest.mark.slow
def test_own_data_is_announced_and_has_its_section(visit, own_report):
    page = visit(own_report)
    for name in (HOSTILE_NAME, "blues", "pronouns"):
        expect(page.locator("#own-notice")).to_contain_text(name)
    section = page.locator("#own-data")
    older = pd.read_parquet(own_report.parent / "blues/intervals.parquet").iloc[0]
    expect(section).to_contain_text("{estimate:.3f} [{low:.3f}, {high:.3f}]".format(**older))
    expect(section).to_contain_text("the first is older and the second is younger")
    expect(section).to_contain_text("{1sg} {1du, 1pl}")
    expect(page.locator("#domain-blues-method")).to_contain_text("We shuffled whole speakers")

    section.locator("[data-table='color/languages.parquet']").click()
    _, content = saved(page, page.locator("#table-save"))
    assert f"'{HOSTILE_NAME}" in set(pd.read_csv(content)["name"])


@pytest.mark.slow
def test_a_missing_study_is_named_and_the_rest_works(visit, own_report, tmp_path):
    results = own_report.parent
    sections = read_record(results, own_report)["settings"]["sections"]
    files = [results / file for name in ("blues", "pronouns") for file in sections[name]]
    text = build(files, sections, str(results), False, missing={"color": "no source gave <wcs>"})
    (tmp_path / "report.html").write_text(text, encoding="utf-8")
    page = visit(tmp_path / "report.html")
    expect(page.locator("#missing")).to_be_in_viewport()
    expect(page.locator("#missing li")).to_have_text("Color naming. no source gave <wcs>")
    expect(page.locator("#color, #all-claims")).to_have_count(0)
    page.locator("figure").first.get_by_role("button", name="controls").click()
    expect(page.locator("#table-viewer tbody tr").first).to_be_visible()


@pytest.mark.real_data
def test_own_data_of_every_kind_is_announced(visit, real_report, tmp_path):
    folder = shutil.copytree(real_report.parent.parent, tmp_path / "run")
    shutil.copytree(ROOT / "examples/demonstratives", folder / "data/demonstratives")
    (folder / "data/languages").mkdir()
    shutil.copy(ROOT / "examples/color/fieldwork.csv", folder / "data/languages")
    (folder / "toy.yaml").write_text("toy: {merges: {tables: [examples/toy/weather.csv]}}")
    settings = ["--configfile", ROOT / "examples/multivariate/config.yaml", "toy.yaml"]
    snakemake(folder, *settings, mirrors=real_data())
    page = visit(folder / "results/report.html")
    for kind in ("color names of", "demonstratives of", "clusters of dialects", "weather.csv"):
        expect(page.locator("#own-notice")).to_contain_text(kind)
    expect(page.locator("#own-data .grid").first).to_contain_text(re.compile(r"\[\d.+\]"))

    snakemake(folder, "--config", "studies=[robustness]", mirrors=real_data())
    page.reload()
    expect(page.locator("#own-notice")).to_contain_text("added color languages")
