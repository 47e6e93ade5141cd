import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from support import DEMO, ROOT, real_data, snakemake

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Two busy cores run small products slower than one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A folder in which the demo has run. Read it; to change anything, use `demo_copy`."""
    folder = tmp_path_factory.mktemp("démo 'run'")
    snakemake(folder, "--configfile", DEMO)
    return folder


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
