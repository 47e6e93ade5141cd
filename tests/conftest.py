import os
import shutil

# Before NumPy loads: parallel tests would fight over the cores with a pool of threads each.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from fewwords.locks import locked
from support import DEMO, ROOT, real_data, real_data_is_required, snakemake

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """With the data at hand, CI must not pass because every comparison was skipped or left out."""
    if session.config.option.markexpr == "real_data" and real_data_is_required():
        reporter = session.config.pluginmanager.get_plugin("terminalreporter")
        passed = {report.nodeid for report in reporter.stats.get("passed", [])}
        if not any(
            test.nodeid in passed and "real_run" in test.fixturenames for test in session.items
        ):
            reporter.write_line("\nThe raw data is at hand, but no real result was compared.")
            session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A folder in which the demo has run. Read it; to change anything, use `demo_copy`."""
    # Parallel workers share one run.
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "démo 'run'"
    folder.mkdir(exist_ok=True)
    with locked(folder.parent / "demo-lock"):
        if not (folder / "results/demo/report.html").exists():
            snakemake(folder, "--configfile", DEMO)
    return folder


@pytest.fixture(scope="session")
def demo_cache(tmp_path_factory):
    """A FEWWORDS_CACHE for the made-up survey."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def demo_copy(demo, tmp_path):
    return shutil.copytree(demo, tmp_path / "copy")


@pytest.fixture(scope="session")
def real_run(tmp_path_factory):
    """`real_run(target)` runs a target on the published data and returns the results folder."""
    folder = tmp_path_factory.mktemp("real")

    def run(target, *collections):
        snakemake(folder, target, mirrors=real_data(*collections))
        return folder / "results"

    return run


@pytest.fixture(scope="session")
def reference():
    """Other people's results, to check against."""
    folder = ROOT / os.environ.get("FEWWORDS_REFERENCE", "../shared/reference")
    if not folder.is_dir():
        pytest.skip("the reference results are not at hand")
    return folder
