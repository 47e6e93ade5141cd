"""What other systems lack: POSIX modules, locks in the file system, and a writable home."""

import errno
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from fewwords import locks
from support import ROOT

fcntl = pytest.importorskip("fcntl", reason="these tests take things away from a POSIX system")
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "workflow")}
SOURCES = sorted((ROOT / "workflow/fewwords").rglob("*.py"))
POSIX_ONLY = ["fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty"]
LEASE_SECONDS = 0.6
HOLDER = f"""
import fcntl, pathlib, socket, sys
from fewwords import locks

folder, host, code = sys.argv[1:]
def refuse(*_):
    raise OSError(int(code), "no locks here")
if int(code):
    fcntl.flock = refuse
socket.gethostname = lambda: host
locks.LEASE_SECONDS = {LEASE_SECONDS}
with locks.locked(pathlib.Path(folder)):
    print("held", flush=True)
    sys.stdin.read()
"""


@contextmanager
def holder(folder, host, code):
    words = [sys.executable, "-c", HOLDER, folder, host, str(code)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(words, env=ENVIRONMENT, text=True, **pipes) as process:
        assert process.stdout.readline() == "held\n"
        yield process


@pytest.mark.parametrize("code", [0, errno.ENOSYS, errno.ENOLCK])
def test_a_lock_excludes_others_until_its_holder_is_killed(code, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(code, "no locks here")

    if code:
        monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr(locks, "LEASE_SECONDS", LEASE_SECONDS)
    # The first release left this file behind, even where it could not lock it.
    (tmp_path / ".lock").touch()
    with holder(tmp_path, "another-node", code) as process:
        with pytest.raises(locks.LockedError), locks.locked(tmp_path, wait=False):
            pass
        process.kill()
    with locks.locked(tmp_path, wait=False):
        pass
    assert [path.name for path in tmp_path.iterdir()] == [".lock"]


def test_no_module_needs_posix():
    # Snakemake itself does, and only `fewwords run` loads it.
    code = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys({[*POSIX_ONLY, "snakemake"]}))
import fewwords
for found in pkgutil.walk_packages(fewwords.__path__, "fewwords."):
    try:
        importlib.import_module(found.name)
    except ModuleNotFoundError as error:
        if not (error.name.startswith("snakemake") and found.name.startswith("fewwords.pipeline")):
            raise
"""
    subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, check=True)
    late_import = re.compile(rf"^ +(import|from) ({'|'.join(POSIX_ONLY)})\b", re.MULTILINE)
    assert [path for path in SOURCES if late_import.search(path.read_text("utf-8"))] == []


def test_compiled_code_runs_where_no_cache_can_be_written(tmp_path):
    package = tmp_path / "fewwords"
    shutil.copytree(ROOT / "workflow/fewwords", package, ignore=lambda *_: ["__pycache__"])
    # A file in the place of each folder stops even the superuser.
    for folder in [path.parent for path in package.rglob("__init__.py")]:
        (folder / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    code = """
import fewwords.compression.predictor, fewwords.game.players
from fewwords.core.compiled import compiled

print(compiled()(lambda number: number + 1)(1))
"""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "script.py").write_text(code)
    bare = {"HOME": str(home), "OPENBLAS_NUM_THREADS": "1"}
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, env=bare) == b"2\n"


def test_only_one_module_asks_numba_to_compile():
    assert [path.name for path in SOURCES if b"njit" in path.read_bytes()] == ["compiled.py"]
