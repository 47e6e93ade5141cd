"""One-sided hard clustering beside the sib-clustering package, on one core.

Usage: python benchmarks/multivariate.py [SEED]

sib-clustering runs with its defaults but for the prior, which is set to the table's own, and at
the faster of its two logarithms. fewwords then runs twice, from as many starts: at the least of
a ladder of efforts that keeps as much information, and to convergence.
The search was tuned on the first of the mixtures alone, at seeds 0 to 2.
Run `snakemake --cores all multivariate` first, to fetch the newsgroups.
"""

import re
import sys
import time
from pathlib import Path

import numpy as np
from scipy import sparse
from sib import SIB
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits

from fewwords.core.arrays import one_hot
from fewwords.core.information import mutual_information
from fewwords.core.multivariate.graphs import Specification
from fewwords.core.multivariate.joint import Joint
from fewwords.core.multivariate.search import cluster
from fewwords.pipeline.archives import archived_messages

ARCHIVE = Path("data/raw/newsgroups/20_newsgroups.tar.xz")
# Tolerance and kicks, by rising effort.
EFFORTS = [(t, 0) for t in (1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 1e-4, 1e-7)]
EFFORTS += [(1e-7, kicks) for kicks in (1, 2, 4, 8)]


def mixtures(rng, rows: int, words: int, topics: int, evenness: float) -> sparse.csr_matrix:
    """Short documents, each of its own blend of the topics. Low evenness favors one topic."""
    vocabularies = rng.dirichlet(np.full(words, 0.2), topics)
    blends = rng.dirichlet(np.full(topics, evenness), rows)
    return sparse.csr_matrix(rng.multinomial(rng.integers(20, 200, rows), blends @ vocabularies))


def cases(seed: int) -> list[tuple[str, sparse.csr_matrix, int, int]]:
    """Each case's name, counts, clusters and starts."""
    names, messages = zip(*archived_messages(ARCHIVE), strict=True)
    bodies = [message.partition(b"\n\n")[2].decode("latin-1") for message in messages]
    bodies = [re.sub(r"(?m)^M[^a-z\n]{59,}$", "", body) for body in bodies]
    counts = CountVectorizer(token_pattern="[a-z]{2,}", min_df=2, max_df=2000).fit_transform(bodies)
    groups = np.unique([name.partition("/")[0] for name in names], return_inverse=True)[1]
    by_group = sparse.csr_matrix(counts.T @ one_hot(groups, 20).astype(int))
    common = np.argsort(-np.asarray(counts.sum(axis=0))[0], kind="stable")[:2000]
    by_message = counts[:, common]

    rng = np.random.default_rng(seed)
    return [
        ("2,000 words × groups", by_group[common], 14, 10),
        ("all words × groups", by_group, 50, 1),
        ("messages × 2,000 words", by_message[by_message.getnnz(axis=1) > 0], 20, 1),
        ("5,000 mixtures of 30 topics", mixtures(rng, 5000, 300, 30, 0.1), 30, 2),
        ("2,000 mixtures of 12 topics", mixtures(rng, 2000, 100, 12, 0.05), 12, 2),
        ("8,000 mixtures of 60 topics", mixtures(rng, 8000, 1000, 60, 0.03), 60, 1),
        ("4,000 mixtures of 40 topics", mixtures(rng, 4000, 500, 40, 0.2), 15, 2),
        ("4,000 mixtures of 15 topics", mixtures(rng, 4000, 200, 15, 0.2), 40, 2),
    ]


def with_sib(counts, size, starts, seed, fast_log):
    options = {"n_jobs": 1, "uniform_prior": False, "fast_log": fast_log, "random_state": seed}
    return SIB(size, n_init=starts, **options).fit(counts).labels_


def with_fewwords(counts, size, starts, seed, tolerance, kicks):
    joint, graphs = Joint.from_array(counts, ["A", "B"]), Specification.original("A", "B", size)
    options = {"kicks": kicks, "tolerance": tolerance, "seed": seed, "progress": False}
    return cluster(joint, graphs, restarts=starts, **options).labels("T_A")


def measured(solver, counts, size, *arguments) -> tuple[float, float]:
    """CPU seconds, and the bits that the labels keep."""
    start = time.process_time()
    labels = solver(counts, size, *arguments)
    seconds = time.process_time() - start
    return seconds, float(mutual_information(counts.T @ one_hot(labels, size) / counts.sum()))


def main(seed: int) -> None:
    with_fewwords(np.eye(3), 2, 1, 0, 0, 0)  # Loads the compiled sweep.
    print("| Table | Clusters | sib (s, bits) | fewwords (s, bits) | Ratio | Converged (s, bits) |")
    print("|---|---|---|---|---|---|")
    for name, counts, size, starts in cases(seed):
        case = counts, size, starts, seed
        theirs = min(measured(with_sib, *case, fast_log) for fast_log in (False, True))
        for effort in EFFORTS:
            if (ours := measured(with_fewwords, *case, *effort))[1] >= theirs[1]:
                break
        settled = measured(with_fewwords, *case, 1e-7, 0)
        cells = [f"{seconds:.2f}, {bits:.4f}" for seconds, bits in (theirs, ours, settled)]
        ratio = f"{theirs[0] / ours[0]:.1f}" if ours[1] >= theirs[1] else "keeps less"
        print(f"| {name} | {size} | {cells[0]} | {cells[1]} | {ratio} | {cells[2]} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(int(sys.argv[1]) if sys.argv[1:] else 101)
