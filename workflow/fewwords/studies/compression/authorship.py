"""Attributing each novel to the author of the other novel that makes it cheapest."""

import numpy as np
import pandas as pd

from fewwords.compression.zipping import PIECE, WINDOW, cost_matrix, credit
from fewwords.studies.compression.corpora import author_of, novels
from fewwords.tables import Table

# Where references start, past the title pages that name the author. Each probe follows its own.
STARTS = range(10_000, 185_000, 35_000)

AUTHORSHIP = Table(
    "One novel's attribution, from one window of each novel or from all.",
    method="deflate; predictor (the built-in one, frozen); or adaptive (learning from the probe)",
    window="1 to 5, or all: their costs summed",
    novel="the novel, as Author_Title_Year",
    nearest="the other novel that makes its probes cheapest",
    cost="what they cost after that novel [bits per byte]",
    correct="1 if that is by the same author; a right answer among t tied ones counts 1/t",
)


def attribute(sources: pd.DataFrame, method: str) -> pd.DataFrame:
    """Every novel's attribution."""
    books = {name: text.encode() for name, text in novels(sources).items()}
    names = np.array(list(books))
    authors = np.array([author_of(name) for name in books])
    costs = {}
    for number, start in enumerate(STARTS, 1):
        references = [book[start : start + WINDOW] for book in books.values()]
        probes = [book[start + WINDOW : start + WINDOW + PIECE] for book in books.values()]
        costs[str(number)] = cost_matrix(references, probes, method)
        np.fill_diagonal(costs[str(number)], np.inf)
    costs["all"] = np.mean(list(costs.values()), axis=0)
    tables = (
        pd.DataFrame(
            {
                "method": method,
                "window": window,
                "novel": names,
                "nearest": names[bits.argmin(axis=1)],
                "cost": bits.min(axis=1) / PIECE,
                "correct": credit(bits, authors[:, None] == authors),
            }
        )
        for window, bits in costs.items()
    )
    return AUTHORSHIP(pd.concat(tables))
