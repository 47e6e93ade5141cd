"""Texts in their plain and folded forms, and reading users' own."""

import re
import unicodedata
from pathlib import Path

from fewwords.errors import InputError
from fewwords.reading.text import decoded

MAX_BYTES = 10_000_000


def plain(text: str) -> str:
    """Composed Unicode with single spaces, so that how a file was saved does not matter."""
    return unicodedata.normalize("NFC", " ".join(text.replace("\ufeff", "").split()))


def folded(text: str) -> str:
    """Lower-case words of a to z.

    >>> folded("Déjà vu, 2 times!")
    'deja vu times'
    """
    unaccented = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return " ".join(re.findall("[a-z]+", unaccented))


def read_text(path: Path) -> str:
    """The plain form of a user's text file, in whatever encoding it was saved."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: the file is over the limit of {MAX_BYTES // 10**6} MB")
    text = decoded(content)
    if "\0" in text or content.startswith((b"%PDF-", b"{\\rtf")):
        raise InputError(f"{path}: this is not plain text; save it as a .txt file in UTF-8")
    if not (text := plain(text)):
        raise InputError(f"{path}: the file holds no text")
    return text
