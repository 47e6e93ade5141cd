"""The report, in headless Chromium with no network."""

import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from support import DEMO, fewwords, snakemake

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
NAME = "<script>alert(1)</script> $x^$"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def report(demo, tmp_path_factory):
    folder = shutil.copytree(demo, tmp_path_factory.mktemp("report") / "run")
    rows = pd.read_parquet(folder / "results/demo/color/tidy/responses.parquet").query(
        "language == '2'"
    )
    (folder / "data/languages").mkdir(parents=True)
    rows.assign(language=NAME, term=rows["term"].replace("KA", "<b>$k^$")).to_csv(
        folder / "data/languages/odd.csv"
    )
    snakemake(folder, "--configfile", DEMO)
    return folder / "results/demo/report.html"


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens a page. Any console error, dialog or request fails the test."""
    context, faults = browser.new_context(offline=True, viewport={"width": 375, "height": 800}), []

    def visit(path):
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.mark.slow
def test_the_color_explorer(visit, report):
    page = visit(report)
    assert page.locator("h2").first.inner_text() == "Claims"
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert all(page.locator("figure img").evaluate_all("all => all.map(image => image.alt)"))

    expect(page.locator("#scores dd").first).to_have_text(NAME)
    expect(page.locator("#system-data .annotation-text", has_text="<b>$k^$")).to_be_visible()

    page.get_by_label("Search").press_sequentially("tic 12")
    expect(page.locator("#scores")).to_contain_text("81%")
    expect(page.locator("#system-rkk")).to_be_visible()

    point = page.locator("#plane .scatterlayer .trace").nth(1).locator(".point").first
    point.hover(force=True)
    expect(page.locator("#scores dd").first).to_have_text("Synthetic 1")

    page.locator("#color-beta").press("Home")
    expect(page.locator("output[for=color-beta]")).to_contain_text("words in use: 1")


@pytest.mark.real_data
def test_the_whole_report(visit, real_run):
    report = real_run("all") / "report.html"
    assert report.stat().st_size < 15_000_000
    page = visit(report)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert all(page.locator("figure img").evaluate_all("all => all.map(image => image.alt)"))

    page.locator("#lockers-beta").press("End")
    expect(page.locator("output[for=lockers-beta]")).to_contain_text("words: 4; complexity 2.00")
    page.locator("#circle-width").press("Home")
    expect(page.locator("output[for=circle-width]")).to_contain_text("0.7")
    patterns = page.locator("#paradigm-scores dd").last
    expect(patterns).not_to_have_text("2")
    page.locator("#paradigm-gamma").press("End")
    expect(patterns).to_have_text("2")
    fewwords("audit", report.parent)
