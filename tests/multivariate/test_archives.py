import hashlib
import io
import tarfile

import pytest

from fewwords import InputError
from fewwords.pipeline import archives
from fewwords.pipeline.fetch import fetch

MESSAGES = {"b.group/1": b"caf\xe9\n" * 500, "a.group/9": b"nine", "a.group/10": b"ten"}
LINES = "".join(
    f"{hashlib.sha256(MESSAGES[name]).hexdigest()}  {name}\n"
    for name in ("a.group/10", "a.group/9", "b.group/1")
)
SOURCE = {
    "file": "news.tar.xz",
    "addresses": "",
    "sha256": hashlib.sha256(LINES.encode()).hexdigest(),
    "checksum_of": "content",
}


def packed(messages, top="", packing="xz", extras=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{packing}") as archive:
        named = [(f"{top}20_newsgroups/{name}", content) for name, content in messages.items()]
        for name, content in [*named, *extras]:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    def from_mirror(content):
        (tmp_path / SOURCE["file"]).write_bytes(content)
        monkeypatch.setenv("FEWWORDS_MIRRORS", str(tmp_path))
        return fetch(SOURCE, tmp_path / "raw")

    return from_mirror


@pytest.mark.parametrize(
    "content",
    [
        packed(MESSAGES),
        packed(dict(reversed(MESSAGES.items())), "repo-1a2b/", "gz", [("repo-1a2b/README", b"x")]),
        packed({name: text.replace(b"\n", b"\r\n") for name, text in MESSAGES.items()}),
    ],
    ids=["xz", "gz in a folder", "CRLF"],
)
def test_any_packing_of_the_messages_is_accepted_and_not_extracted(fetched, content):
    path = fetched(content)
    assert dict(archives.archived_messages(path)) == MESSAGES
    assert list(path.parent.glob("[!.]*")) == [path]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(packed(MESSAGES | {"a.group/9": b"Nine"}), id="edited"),
        pytest.param(packed(MESSAGES | {"a.group/11": b""}), id="added"),
        pytest.param(packed({}, extras=[("other.txt", b"x")]), id="foreign"),
        pytest.param(packed(MESSAGES)[:120], id="cut xz"),
        pytest.param(packed(MESSAGES, packing="gz")[:120], id="cut gz"),
        pytest.param(packed(MESSAGES)[:90] + bytes(20) + packed(MESSAGES)[110:], id="damaged"),
        pytest.param(b"<html>Sign in</html>", id="web page"),
        pytest.param(b"", id="empty"),
    ],
)
def test_anything_else_has_the_wrong_checksum(fetched, content):
    with pytest.raises(InputError, match="wrong checksum"):
        fetched(content)


def test_an_archive_that_unpacks_to_too_much_is_not_read(fetched, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="wrong checksum"):
        fetched(packed(MESSAGES))
