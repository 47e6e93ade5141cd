"""A warm interpreter, which has imported what a run's jobs need and forks a copy for each.

Importing pandas, Matplotlib and Numba takes longer than most jobs' own work. The interpreter runs
no step itself, so a job starts from the same state whichever jobs came before it.
"""

import atexit
import gc
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory
from typing import NoReturn

from fewwords.pipeline.start import ADDRESS

# What Snakemake sets for a job of one thread.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def start(modules_of: dict[str, list[str]]) -> None:
    """Start the interpreter for this process's jobs. ``modules_of`` lists what each step imports.

    Only Linux promises that these libraries survive a fork. Elsewhere, and where no socket can be
    made, every job starts an interpreter of its own.
    """
    if sys.platform != "linux":
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX) as listener:
        # Only this user can enter the folder, and so reach the socket.
        folder = TemporaryDirectory(prefix="fewwords-")
        atexit.register(folder.cleanup)
        listener.bind(address := str(Path(folder.name, "warm")))
        listener.listen(socket.SOMAXCONN)
        # The interpreter inherits the block, so Ctrl-C cannot end its start in a traceback.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(listener.fileno())],
                stdin=subprocess.PIPE,
                text=True,
                stdout=subprocess.DEVNULL,
                pass_fds=[listener.fileno()],
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.environ["FEWWORDS_PATH"]},
            )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        atexit.register(_stop, server)
        print(json.dumps(modules_of), file=server.stdin, flush=True)
        os.environ[ADDRESS] = address


def _stop(server: "subprocess.Popen[str]") -> None:
    with server:
        server.kill()


def _serve(listener: socket.socket, modules_of: dict[str, list[str]]) -> None:
    """Fork for each job, until the run's end closes standard input, however the run ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    import_module("fewwords.pipeline.run")
    while sys.stdin not in select([sys.stdin, listener], [], [])[0]:
        connection, _ = listener.accept()
        streams: list[int] = []
        # A job that was cancelled as it started has nothing to be told.
        with connection, suppress(OSError, ValueError), connection.makefile("rb") as request:
            streams = socket.recv_fds(connection, 1, 2)[1]
            step, files = request.readline().decode(), request.readline().decode()
            _import(modules_of.get(json.loads(step)["step"].partition(":")[0], []))
            if not os.fork():
                listener.close()
                _carry_out(connection, streams, step, files)
        for stream in streams:
            os.close(stream)
    shutil.rmtree(Path(listener.getsockname()).parent, ignore_errors=True)


def _import(modules: list[str]) -> None:
    for module in modules:
        # The job meets the same fault, and reports it.
        with suppress(Exception):
            import_module(f"fewwords.{module}")
    # A collection in a copy would otherwise write to every page that it shares.
    gc.freeze()


def _carry_out(connection: socket.socket, streams: list[int], step: str, files: str) -> NoReturn:
    try:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for stream, standard in zip(streams, (sys.stdout, sys.stderr), strict=True):
            os.dup2(stream, standard.fileno())
        # The old object remembers whether the run's own stream could seek.
        sys.stderr = os.fdopen(sys.stderr.fileno(), "w", buffering=1, closefd=False)
        threading.Thread(target=_end_with, args=[connection], daemon=True).start()
        status = import_module("fewwords.pipeline.run").main(step, files)
        sys.stdout.flush()
        connection.sendall(bytes([status]))
    finally:
        os._exit(0)


def _end_with(connection: socket.socket) -> None:
    """Snakemake cancels a job by killing the process that asked for it."""
    with suppress(OSError):
        connection.recv(1)
    os._exit(1)


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])), json.loads(sys.stdin.readline() or "{}"))
