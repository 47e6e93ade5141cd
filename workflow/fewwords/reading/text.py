"""Turning a user's bytes into text."""

from bs4 import UnicodeDammit


def decoded(content: bytes) -> str:
    """By its byte-order mark, else as UTF-8 if that is valid, else in the likeliest encoding."""
    return (content and UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup) or ""
