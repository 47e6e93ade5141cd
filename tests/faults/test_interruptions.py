"""Every kind of job that needs no download, in miniature, through the README's command."""

import os
import random
import re
import shlex
import signal
import subprocess
import time
from itertools import islice

import pytest
import yaml

from fewwords.pipeline.jobs import LOG_HEAD
from support import DEMO, ROOT, TINY_GAME, assert_same_tables, fewwords, make, offline_environment

KILLS = 20


def start(folder, cores):
    folder.mkdir(exist_ok=True)
    small = {"game": TINY_GAME, "toy": {"circle": {"widths": [1.4]}}, "figures": {"dpi": 50}}
    (folder / "small.yaml").write_text(yaml.safe_dump(small))
    examples = (ROOT / f"examples/{name}/config.yaml" for name in ("containers", "multivariate"))
    words = ["all", "robustness", "game", "toy", "multivariate_own", "--cores", cores, "--verbose"]
    words += ["--configfile", DEMO, "small.yaml", *examples]
    return subprocess.Popen(
        make(f"ARGS={shlex.join(map(str, words))}"),
        cwd=folder,
        env=offline_environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
        # A shell starts its background commands deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(folder, cores):
    with start(folder, cores) as run:
        printed, _ = run.communicate()
    assert run.returncode == 0, printed[-6000:]
    return printed.count("Finished jobid")


@pytest.mark.slow
def test_two_cores_killed_twenty_times_give_the_tables_of_one_left_in_peace(tmp_path):
    clean, killed, moments = tmp_path / "clean", tmp_path / "killed", random.Random(0)
    jobs = finish(clean, cores=1)
    remaining = jobs
    for kill in range(KILLS):
        with start(killed, cores=2) as run:
            # Counted in jobs, so that kills spread over the run on a machine of any speed.
            steps = filter(None, (re.match(r"(\d+) of (\d+) steps", line) for line in run.stdout))
            for step in islice(steps, moments.randint(0, 2 * remaining // (KILLS - kill + 4))):
                remaining = int(step[2]) - int(step[1])
            time.sleep(moments.uniform(0, 0.6))
            assert run.poll() is None
            os.killpg(run.pid, signal.SIGKILL)
    assert 0 < finish(killed, cores=2) < jobs
    assert_same_tables(clean, killed)
    assert not list(killed.rglob(".writing-*"))
    fewwords("audit", killed / "results/demo")


@pytest.mark.slow
@pytest.mark.parametrize("cue", ["Building DAG", "localrule", "2 of"])
def test_ctrl_c_prints_no_traceback(cue, tmp_path):
    with start(tmp_path, cores=2) as run:
        assert any(line.startswith(cue) for line in run.stdout)
        os.killpg(run.pid, signal.SIGINT)
        printed = run.stdout.read()
    assert run.returncode != 0
    assert "Traceback" not in printed
    assert all(
        log.read_text().startswith(LOG_HEAD) or not log.stat().st_size
        for log in tmp_path.glob("results/demo/logs/**/*.log")
    )
    assert printed.count("Finished jobid") < 10
    assert cue == "Building DAG" or "Interrupted. Run the same command again" in printed
