import gzip
import hashlib
import os
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pandas as pd
import pytest

from fewwords import InputError
from fewwords.pipeline import downloads
from fewwords.pipeline import fetch as fetching
from support import ROOT

CONTENT = b"chip\tterm\n" * 20_000
FAULTS = [
    "error",
    "wrong",
    "cut",
    "stall",
    "moved",
    "drop",
    "missing",
    "limit-1",
    "limit-3600",
    "limit-soon",
]


class Handler(BaseHTTPRequestHandler):
    """`/cut,error,good` gives those answers in turn, and then the last one for ever."""

    def do_GET(self):
        answers = self.path[1:].partition("?")[0].split(",")
        turn = min(self.server.asked.count(self.path), len(answers) - 1)
        self.server.asked.append(self.path)
        answer, _, retry_after = answers[turn].partition("-")
        if answer == "drop":
            return
        body = CONTENT if answer in ("good", "cut", "stall") else b"<html>Sign in</html>"
        body = gzip.compress(CONTENT) if answer == "gzip" else body
        statuses = {"error": 503, "moved": 302, "missing": 404, "limit": 429}
        self.send_response(statuses.get(answer, 200))
        self.send_header("Location", "/wrong")
        self.send_header("Content-Length", str(len(body)))
        if retry_after:
            self.send_header("Retry-After", retry_after)
        if answer == "gzip":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body[:100] if answer in ("cut", "stall") else body)
        if answer == "stall":
            self.server.finished.wait(10)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("FEWWORDS_MIRRORS", raising=False)
    monkeypatch.setattr(downloads, "STALL_SECONDS", 0.3)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked, running.finished = [], threading.Event()
        running.waits = []
        clock = SimpleNamespace(sleep=running.waits.append, time=time.time)
        monkeypatch.setattr("urllib3.util.retry.time", clock)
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
    assert fetching.fetch(source(server, "good"), tmp_path / "a", mirrors).read_bytes() == CONTENT
    monkeypatch.setenv("FEWWORDS_MIRRORS", os.pathsep.join(mirrors))
    assert fetching.fetch(source(server, "good"), tmp_path / "b").read_bytes() == CONTENT
    assert server.asked == []
    monkeypatch.setenv("FEWWORDS_MIRRORS", "")
    fetching.fetch(source(server, "good"), tmp_path / "c", mirrors)
    assert server.asked == ["/good"]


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


@pytest.mark.parametrize(
    "answers", ["gzip", "limit,error,error,good", "drop,drop,good", "cut,stall,good"]
)
def test_a_passing_fault_is_retried(server, tmp_path, answers):
    assert fetching.fetch(source(server, answers), tmp_path).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("answers", "requests", "waits"),
    [
        ("limit-1", 5, [1, 1, 1, 1]),
        ("limit-60", 2, [60]),
        ("limit-3600", 1, []),
        ("error", 5, [2, 4, 8]),
        ("cut", 3, [2]),
        ("error,cut,error,cut,error,good", 5, [2, 4, 8]),
        ("missing", 1, []),
        ("wrong", 1, []),
    ],
)
def test_the_wait_is_what_the_server_asks_and_is_bounded(
    server, tmp_path, answers, requests, waits
):
    with pytest.raises(InputError):
        fetching.fetch(source(server, answers), tmp_path)
    assert (len(server.asked), server.waits) == (requests, waits)


def fetch_all(folder, addresses):
    rows = [
        {"collection": "set", "file": f"set/{number}", "addresses": text, "bytes": len(CONTENT)}
        for number, text in enumerate(addresses)
    ]
    table = pd.DataFrame(rows).assign(
        sha256=hashlib.sha256(CONTENT).hexdigest(), checksum_of="file"
    )
    table.to_csv(folder / "sources.csv", index=False)
    return fetching.fetch_collection(str(folder / "sources.csv"), "set", folder / "raw")


def address(server, answers, number):
    return source(server, f"{answers}?{number}")["addresses"]


def test_failed_files_do_not_abandon_the_rest(server, tmp_path):
    answers = ["error", "cut", "limit-1,good", *["missing"] * 3, "drop", "good"]
    with pytest.raises(
        InputError, match=r"(?s)set/0 .* answered 503.* missing \(5\): set/1, set/3"
    ):
        fetch_all(tmp_path, [address(server, one, number) for number, one in enumerate(answers)])
    assert files_in(tmp_path / "raw") == ["2", "7"]


def test_a_host_that_is_plainly_down_is_left_alone(server, tmp_path):
    with pytest.raises(InputError, match=r"Also missing \(19\)"):
        fetch_all(tmp_path, [address(server, "error", number) for number in range(20)])
    assert set(server.asked) == {"/error?0", "/error?1", "/error?2"}


def test_after_a_failure_the_second_host_is_asked_first(server, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as second:
        second.asked = []
        threading.Thread(target=second.serve_forever, args=[0.01]).start()
        pairs = [f"{address(server, 'limit', n)} {address(second, 'good', n)}" for n in range(5)]
        try:
            assert len(fetch_all(tmp_path, pairs)) == 5
        finally:
            second.shutdown()
    assert set(server.asked) == {"/limit?0"}


def test_every_raw_file_is_at_two_hosts():
    for text in pd.read_csv(ROOT / "config/sources.csv")["addresses"]:
        assert len({address.split("/")[2] for address in text.split()}) >= 2
        pinned = r"raw\.githubusercontent\.com/([^/]+/[^/]+)/(\w{40})/(\S+)"
        for repository, commit, path in re.findall(pinned, text):
            assert f"https://cdn.jsdelivr.net/gh/{repository}@{commit}/{path}" in text.split()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("set,a,,0f,file", "the cells must be"),
        ("set,a,,0f,file,1,free,more", "the cells must be"),
        ("set,a,,0f,md5,1,free", "one of file, content, rows"),
        ("set,a,,0f,file,1 kB,free", "whole number"),
        ("set,a,http://[ nonsense,0f,file,1,free", "no source gave a"),
    ],
)
def test_a_faulty_row_of_sources_is_named(tmp_path, row, message):
    (table := tmp_path / "sources.csv").write_text(f"{','.join(fetching.SOURCES.columns)}\n{row}\n")
    with pytest.raises(InputError, match=message):
        fetching.fetch_collection(str(table), "set", tmp_path / "raw")
