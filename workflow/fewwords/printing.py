"""Text on its way to a terminal."""

ERROR_MARK = "fewwords: "


def printable(text: str) -> str:
    """Users' text for a terminal, with its control characters spelled out."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
