"""A text file with separators between its cells, as a sheet."""

import io
import re
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from fewwords.errors import InputError
from fewwords.reading.sheet import R_MISSING, Block, Sheet, block_of, check_size
from fewwords.reading.text import text_and_encoding

_SEPARATORS = [",", ";", "\t", "|"]
_SAMPLE_LINES = 60
_BLOCK_CELLS = 1_000_000
# All that R writes without quotation marks, but for numbers and dates.
_BARE_IN_R = (b"NA", b"NaN", b"Inf", b"TRUE", b"FALSE")


def read_delimited(path: Path, encoding: str | None) -> Sheet:
    """Read CSV, TSV and their like, whatever the separator and the line ends."""
    content, guess = _in_utf8(path, encoding)
    if b"\0" in content:
        raise InputError(f"{path}: this is not a text table; save it as CSV in UTF-8, or as .xlsx")
    separator = _separator(content)
    marked = _with_r_gaps_marked(content, separator)
    quoted, content = marked is not None, marked or content
    blocks = _blocks(path, content, separator) if content.strip() else []
    del content, marked
    sheet = Sheet.of(
        str(path),
        blocks,
        axis=0,
        separator=separator,
        guessed_encoding=guess,
        quoted=quoted,
    )
    if guess:
        advice = "save the file as UTF-8 or, for naming data, give the encoding option"
        sheet.notes.append(f"the encoding {guess}, which is a guess (if it is wrong, {advice})")
    return sheet


def _in_utf8(path: Path, encoding: str | None) -> tuple[bytes, str]:
    """The content with plain line ends, and its encoding if that was guessed."""
    guess = ""
    if encoding:
        try:
            text = path.read_bytes().decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{path}: cannot be read as {encoding} ({error})") from None
    else:
        text, taken = text_and_encoding(path.read_bytes())
        guess = "" if taken.lower().startswith("utf") else taken
    content = text.removeprefix("\ufeff").encode(errors="replace")
    del text
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), guess


def _separator(content: bytes) -> str:
    lines = (line for line in io.BytesIO(content) if line.strip())
    sample = b"".join(islice(lines, _SAMPLE_LINES)).decode()
    present = [mark for mark in _SEPARATORS if mark in sample]
    if len(present) < 2:
        # R's write.table puts spaces between cells.
        return present[0] if present else " "

    from clevercsv import Detector

    dialect = Detector().detect(sample, delimiters=present)
    return dialect.delimiter if dialect and dialect.delimiter in present else ","


def _with_r_gaps_marked(content: bytes, separator: str) -> bytes | None:
    """If all text is in quotation marks, as R writes it, the content with each bare NA marked."""
    if b'"' not in content:
        return None
    mark = re.escape(separator).encode()
    word = re.compile(rb'(?<![^%b\n]) *([A-Za-z\x80-\xff][^%b\n"]*)' % (mark, mark))
    marked, copied, counted, quotes = bytearray(), 0, 0, 0
    for found in word.finditer(content):
        quotes += content.count(b'"', counted, found.start())
        counted = found.start()
        if quotes % 2:
            continue
        if found[1].strip() not in _BARE_IN_R:
            return None
        if found[1].strip() == b"NA":
            marked += content[copied : found.start()] + R_MISSING.encode()
            copied = found.end()
    return bytes(marked + content[copied:]) if copied else content


def _blocks(path: Path, content: bytes, separator: str) -> list[Block]:
    mark = separator.encode()
    lines = content.count(b"\n") + 1
    width = max(line.count(mark) for line in io.BytesIO(content)) + 1
    check_size(path, lines, width)
    # pandas takes the first row's width for the table's, so it gets a header as wide as any row.
    padded = io.BytesIO(b"".join([mark.join([b'""'] * width), b"\n", content]))
    try:
        with pd.read_csv(
            padded,
            sep=separator,
            header=0,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            chunksize=max(_BLOCK_CELLS // width, 100),
        ) as chunks:
            blocks = [block_of(chunk.to_numpy()) for chunk in chunks]
    except pd.errors.ParserError as error:
        raise InputError(f"{path}: a quotation mark is not closed ({str(error).strip()})") from None
    if sum(len(codes) for codes, _ in blocks) < lines - content.endswith(b"\n"):
        _check_no_rows_swallowed(path, blocks, separator)
    return blocks


def _check_no_rows_swallowed(path: Path, blocks: list[Block], separator: str) -> None:
    """A cell spans lines. If those look like rows, a stray quotation mark has swallowed them."""
    mark = re.escape(separator)
    like_rows = rf"\n[^\n]*{mark}[^\n]*\n|\n[^\n]*{mark}$"
    swallowing = np.concatenate(
        [np.asarray(texts.str.contains(like_rows))[codes].any(axis=1) for codes, texts in blocks]
    )
    if swallowing.any():
        row = swallowing.argmax() + 1
        raise InputError(f"{path}, row {row}: a quotation mark is not closed on its line")
