"""Reports, and headless Chromium with no network."""

import shutil

import pandas as pd
import pytest
import yaml
from playwright.sync_api import sync_playwright

from fewwords.locks import locked
from support import DEMO, HOSTILE_NAME, HOSTILE_TERM, ROOT, snakemake

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


def add_own_data(folder):
    rows = pd.read_parquet(folder / "results/demo/color/tidy/responses.parquet")
    rows = rows[rows["language"] == "2"].astype({"term": str})
    (folder / "data/languages").mkdir(parents=True)
    rows.assign(language=HOSTILE_NAME, term=rows["term"].replace("NA", HOSTILE_TERM)).to_csv(
        folder / "data/languages/odd.csv", index=False
    )
    settings = {"domains": {}}
    for example in ("two_groups", "pronouns"):
        entries = yaml.safe_load((ROOT / "examples" / example / "config.yaml").read_bytes())
        for name, entry in entries["domains"].items():
            settings["domains"][name] = entry | {"controls": 9, "resamples": 40, "shuffles": 39}
    (folder / "own.yaml").write_text(yaml.safe_dump(settings))


@pytest.fixture(scope="session")
def own_report(demo):
    """The demo with an added language and two domains. Parallel workers share one run."""
    folder = demo.parent / "own data"
    with locked(demo.parent / "own-lock"):
        if not folder.exists():
            add_own_data(shutil.copytree(demo, folder))
        snakemake(folder, "--configfile", DEMO, "own.yaml")
    return folder / "results/demo/report.html"


@pytest.fixture(scope="session")
def real_report(real_run):
    return real_run("all") / "report.html"


@pytest.fixture(
    params=[
        pytest.param("own_report", marks=pytest.mark.slow),
        pytest.param("real_report", marks=pytest.mark.real_data),
    ]
)
def report(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens a file or its address. Any console error, alert or request fails the test."""
    contexts, faults = [], []

    def visit(place, width=1280, **options):
        viewport = {"width": width, "height": 800}
        contexts.append(browser.new_context(offline=True, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(place if isinstance(place, str) else place.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
