"""Start one job: in a copy of the run's warm interpreter if it has one, and else in this one.

This file is run for every job, so it imports next to nothing.
"""

import os
import socket
import sys

ADDRESS = "FEWWORDS_WARM"


def _carry_out(step: str, files: str) -> int:
    if address := os.environ.get(ADDRESS):
        with socket.socket(socket.AF_UNIX) as connection:
            if not connection.connect_ex(address):
                return _in_warm_copy(connection, step, files)
    from fewwords.pipeline.run import main

    return main(step, files)


def _in_warm_copy(connection: socket.socket, step: str, files: str) -> int:
    socket.send_fds(connection, [b"\n"], [sys.stdout.fileno(), sys.stderr.fileno()])
    connection.sendall(f"{step}\n{files}\n".encode())
    if status := connection.recv(1):
        return status[0]
    print("fewwords: the job was killed, perhaps for lack of memory", file=sys.stderr)
    return 1


if __name__ == "__main__":
    try:
        status = _carry_out(*sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    # Unloading pandas and Matplotlib takes a quarter of a small job's time, and all is written.
    sys.stdout.flush()
    os._exit(status)
