"""Turning a user's bytes into text."""

from bs4 import UnicodeDammit


def decoded(content: bytes) -> str:
    """The text alone."""
    return text_and_encoding(content)[0]


def text_and_encoding(content: bytes) -> tuple[str, str]:
    """By the byte-order mark, else as UTF-8 if that is valid, else in the likeliest encoding."""
    if not content:
        return "", "utf-8"
    found = UnicodeDammit(content, user_encodings=["utf-8"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"
