"""How soon a report is ready in Chromium: python benchmarks/report_loading.py [REPORT]"""

import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

LOADS = 7
# The explorers start before this event.
READY = "performance.getEntriesByType('navigation')[0].loadEventStart / 1000"


def load(browser: Browser, report: Path) -> tuple[float, float]:
    """Seconds until the page is ready, and seconds of its process's CPU, with nothing cached."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Performance.enable")
        page.goto(report.resolve().as_uri())
        metrics = session.send("Performance.getMetrics")["metrics"]
        cpu = next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")
        return page.evaluate(READY), cpu


def main(report: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        ready, cpu = zip(*(load(browser, report) for _ in range(LOADS)), strict=True)
    print(f"{report.stat().st_size / 1e6:.1f} MB, over {LOADS} loads:")
    print(f"ready in {median(ready):.2f} s ({min(ready):.2f} to {max(ready):.2f})")
    print(f"{median(cpu):.2f} s of CPU")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "results/report.html"))
