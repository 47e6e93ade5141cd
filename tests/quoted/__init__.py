"""Checking the figures that the docs quote against a default run.

The docs stay plain prose. `passages.py` writes each passage that holds such figures again, from the
run's tables. A passage is found on its page by its words, and then its numbers are compared.
"""

import re
from itertools import cycle
from typing import NamedTuple

_NUMBER = re.compile(r"([−+]?(?<!\w)\d+(?:,\d{3})*(?:\.\d+)?)")


class Passage(NamedTuple):
    text: str
    slack: float | tuple[float, ...] = 0
    """How far the page's numbers, or each in turn, may be off: training varies by processor."""


def _value(number):
    return float(number.replace(",", "").replace("−", "-"))


def _last_place(number):
    """Rounding differs among processors, and can tip the last of two or more decimals."""
    decimals = len(number.partition(".")[2])
    return 1.01 / 10**decimals if decimals > 1 else 0


def fault(page, passage):
    """What to change on ``page`` so that it has the passage; None if it does."""
    text, slack = Passage(passage) if isinstance(passage, str) else passage
    text = re.sub(r"(?<![\w.])-(?=\d)", "−", text)
    parts = _NUMBER.split(text)
    words, numbers = parts[::2], parts[1::2]
    slacks = slack if isinstance(slack, tuple) else (slack,)
    pattern = _NUMBER.pattern.join(re.sub(r"(\\ )+", r"\\s+", re.escape(part)) for part in words)

    def wrong(match):
        pairs = zip(match.groups(), numbers, cycle(slacks))
        return [
            f"{old} should read {new}"
            for old, new, allowed in pairs
            if abs(_value(old) - _value(new)) > max(allowed, _last_place(old))
        ]

    content = page.read_text(encoding="utf-8")
    found = min(re.finditer(pattern, content), key=lambda match: len(wrong(match)), default=None)
    if found is None:
        return f'{page.name} no longer says "{text}"; if it was reworded, reword passages.py too'
    if not (changes := wrong(found)):
        return None
    line = content.count("\n", 0, found.start()) + 1
    return f'{page.name}:{line}: {", ".join(changes)}, to give "{text}"'
