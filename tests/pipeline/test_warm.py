"""Jobs that are forked from one warm interpreter."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its jobs")
RUN = """
import os, sys
from fewwords.pipeline import warm
warm.start({})
print(os.environ["FEWWORDS_WARM"], flush=True)
sys.stdin.read()
"""
ENVIRONMENT = os.environ | dict.fromkeys(["PYTHONPATH", "FEWWORDS_PATH"], str(ROOT / "workflow"))


@pytest.fixture
def run(tmp_path):
    """A process that stands in for Snakemake."""
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    command = [sys.executable, "-c", RUN]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, text=True, **pipes) as process:
        process.address = process.stdout.readline().strip()
        [process.server] = psutil.Process(process.pid).children()
        yield process


@pytest.fixture
def stuck_job(run, tmp_path):
    """A job that waits on its input for ever, and the copy that is carrying it out."""
    os.mkfifo(tmp_path / "pipe")
    step = {"step": "files:checksum", "results": "results", "user_files": {}}
    words = map(json.dumps, [step, {"inputs": {"path": ["pipe"]}}])
    command = [sys.executable, "-m", "fewwords.pipeline.start", *words]
    options = {"env": ENVIRONMENT | {"FEWWORDS_WARM": run.address}, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **options) as job:
        while not (copies := run.server.children()):
            assert job.poll() is None, job.stderr.read()
            time.sleep(0.05)
        yield job, *copies
        job.kill()


def has_ended(process):
    return not psutil.wait_procs([process], timeout=20)[1] or process.status() == "zombie"


def test_a_cancelled_job_takes_its_copy_with_it(stuck_job):
    job, copy = stuck_job
    job.kill()
    assert has_ended(copy)


def test_a_copy_that_is_killed_fails_its_job(stuck_job):
    job, copy = stuck_job
    copy.kill()
    assert "the job was killed" in job.communicate()[1]
    assert job.returncode == 1


def test_the_interpreter_is_private_and_ends_with_a_run_that_is_killed(run):
    folder = Path(run.address).parent
    assert folder.stat().st_mode & 0o077 == 0
    run.kill()
    assert has_ended(run.server)
    assert not folder.exists()
