"""Placing users' color languages among the survey's, for `fewwords score`."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from fewwords.color.ranking import Peers
from fewwords.core.arrays import Floats
from fewwords.core.frontier import Frontier
from fewwords.naming.language import Language, languages_from
from fewwords.naming.resampling import intervals, seeded, speaker_counts
from fewwords.naming.scorer import by_palette
from fewwords.progress import progress_bar
from fewwords.reading.responses import NamingData


@dataclass(frozen=True, eq=False)
class Placed:
    """A language, all that is reported about it, and its fitted optimum over all chips."""

    language: Language
    report: dict[str, Any]
    optimum: Floats


def place(
    data: NamingData,
    labels: pd.Index,
    whole: Frontier,
    peers: Peers,
    max_words: int | None,
    seed: int,
    resampling: tuple[int, float] | None = None,
) -> list[Placed]:
    """Score and rank each language, in the order of the files.

    ``resampling``, the number of resamples and the confidence, adds intervals.
    """
    about = {row["language"]: row for row in data.languages.to_dict("records")}
    placed, rows_of = {}, data.responses.groupby("language")
    observed = languages_from(data.responses, labels, 0)
    with progress_bar("Scoring languages", len(about)) as bar:
        for frontier, languages in by_palette(whole, observed, max_words, seed):
            named = languages[0].named
            for language in languages:
                row, fit = about[language.id], frontier.fit(language.encoder[named])
                counted = not row["proportions"]
                report = {
                    "language": language.id,
                    "name": row["name"],
                    "coverage": float(named.mean()),
                    **asdict(fit),
                    **asdict(peers.rank(language, fit.epsilon, frontier, counted)),
                    "responses": int(language.counts.sum()) if counted else None,
                    "terms": len(language.terms),
                    **{key: row[key] for key in ("file", "layout", "read_as", "joined_terms")},
                }
                if resampling:
                    counts = speaker_counts(rows_of.get_group(language.id), labels)[:, named]
                    found = intervals(counts, frontier, *resampling, seeded(seed, language.id))
                    report["intervals"] = {key: asdict(one) for key, one in found.items()} or None
                fitted = frontier.encoder(fit.beta)
                optimum = np.zeros((len(named), fitted.shape[1]))
                optimum[named] = fitted
                placed[language.id] = Placed(language, report, optimum)
                bar.update()
    return [placed[name] for name in about]
