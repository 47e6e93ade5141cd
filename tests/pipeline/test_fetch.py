import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fewwords import InputError
from fewwords.pipeline import fetch as fetching

CONTENT = b"chip\tterm\n" * 20_000
FAULTS = ["error", "wrong", "cut", "stall", "moved"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status = {"/error": 503, "/moved": 302}.get(self.path, 200)
        body = CONTENT if self.path in ("/good", "/cut", "/stall") else b"<html>Sign in</html>"
        self.send_response(status)
        self.send_header("Location", "/wrong")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if self.path in ("/cut", "/stall") else body)
        if self.path == "/stall":
            self.server.finished.wait(10)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("FEWWORDS_MIRRORS", "")
    monkeypatch.setattr(fetching, "STALL_SECONDS", 0.5)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked, running.finished = [], threading.Event()
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.finished.set()
        running.shutdown()


def source(server, *paths):
    return {
        "file": "set/data.txt",
        "addresses": " ".join(f"http://127.0.0.1:{server.server_port}/{path}" for path in paths),
        "sha256": hashlib.sha256(CONTENT).hexdigest(),
        "checksum_of": "file",
    }


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.name not in ("set", ".lock"))


def put(folder, content):
    (folder / "set").mkdir(parents=True)
    (folder / "set" / "data.txt").write_bytes(content)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_address_gives_way_to_the_next(server, tmp_path, fault):
    assert fetching.fetch(source(server, fault, "good"), tmp_path).read_bytes() == CONTENT
    assert files_in(tmp_path) == ["data.txt"]


def test_a_dead_address_gives_way_to_the_next(server, tmp_path):
    wanted = source(server, "good")
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{unlistening.getsockname()[1]}/data"
        wanted["addresses"] = f"{dead} {wanted['addresses']}"
        assert fetching.fetch(wanted, tmp_path).read_bytes() == CONTENT


def test_without_a_source_the_message_says_what_to_do_and_nothing_is_left(server, tmp_path):
    wanted = source(server, *FAULTS)
    with pytest.raises(InputError) as raised:
        fetching.fetch(wanted, tmp_path)
    for part in [*wanted["addresses"].split(), str(tmp_path / "set/data.txt"), "config/demo.yaml"]:
        assert part in str(raised.value)
    assert files_in(tmp_path) == []


def test_mirrors_come_before_addresses(server, tmp_path, monkeypatch):
    put(tmp_path / "damaged", b"other")
    put(tmp_path / "good", CONTENT)
    mirrors = [str(tmp_path / name) for name in ("missing", "damaged", "good")]
    monkeypatch.setenv("FEWWORDS_MIRRORS", ":".join(mirrors))
    assert fetching.fetch(source(server, "good"), tmp_path / "raw").read_bytes() == CONTENT
    assert server.asked == []


def test_a_good_local_file_is_used_as_it_is(server, tmp_path):
    put(tmp_path, CONTENT)
    assert fetching.fetch(source(server, "good"), tmp_path) == tmp_path / "set/data.txt"
    assert server.asked == []


def test_an_edited_raw_file_is_neither_used_nor_lost(server, tmp_path):
    put(tmp_path, b"my edits")
    with pytest.raises(InputError, match=r"data\.txt: wrong checksum"):
        fetching.fetch(source(server, "error"), tmp_path)
    assert fetching.fetch(source(server, "good"), tmp_path).read_bytes() == CONTENT
    assert (tmp_path / "set/data.txt.mismatch1").read_bytes() == b"my edits"


def test_jobs_that_meet_one_damaged_file_replace_it_once(server, tmp_path):
    put(tmp_path, b"my edits")
    with ThreadPoolExecutor() as jobs:
        paths = list(jobs.map(fetching.fetch, [source(server, "good")] * 4, [tmp_path] * 4))
    assert {path.read_bytes() for path in paths} == {CONTENT}
    assert files_in(tmp_path) == ["data.txt", "data.txt.mismatch1"]
    assert len(server.asked) == 1


def test_what_a_killed_download_left_is_cleared(server, tmp_path):
    (tmp_path / "set/.fetching-old").mkdir(parents=True)
    (tmp_path / "set/.fetching-old/data.txt").write_bytes(CONTENT[:3])
    fetching.fetch(source(server, "good"), tmp_path)
    assert files_in(tmp_path) == ["data.txt"]
