"""What the sources say about codes, English and zipping, measured from the result tables."""

import numpy as np
import pandas as pd

from fewwords.claims import Finding, findings_table


def measure(
    code: pd.DataFrame,
    messages: pd.DataFrame,
    blocks: pd.DataFrame,
    cross_entropy: pd.DataFrame,
    losses: pd.DataFrame,
    ngrams: pd.DataFrame,
    reduced: pd.DataFrame,
    letter_codes: pd.DataFrame,
    distillation: pd.DataFrame,
    families: pd.DataFrame,
    recognition: pd.DataFrame,
    authorship: pd.DataFrame,
    sizes: pd.DataFrame,
) -> pd.DataFrame:
    """A finding for each of the compression claims."""
    return findings_table(
        _codes(code, messages, blocks)
        | _losses(cross_entropy, losses)
        | _english(ngrams, reduced, letter_codes)
        | _zipping(families, recognition, authorship)
        | _prediction(sizes, distillation)
    )


def _codes(code: pd.DataFrame, messages: pd.DataFrame, blocks: pd.DataFrame) -> dict[str, Finding]:
    original, changed = (messages[messages["plan"] == p].iloc[0] for p in ("original", "changed"))
    excess = blocks["expected"] - blocks["entropy"]
    longest = excess[blocks.groupby("source")["block"].idxmax()]
    spent = "A random message took {spent:.4f} bits per command."
    return {
        "rover_bits": Finding(original["expected"], spent.format(**original)),
        "rover_decodes": Finding(
            bool(messages["restored"].all()), ", ".join(code["codeword"]) + "."
        ),
        "rover_shares": Finding(np.allclose(code["share"], code["probability"])),
        "rover_noise": Finding(
            original["output_entropy"],
            f"The entropy of the output's bytes, per bit; {changed['output_entropy']:.3f} after "
            "the change of plan.",
        ),
        "changed_bits": Finding(changed["expected"], spent.format(**changed)),
        "block_codes": Finding(
            bool(((excess >= 0) & (excess < 1 / blocks["block"])).all()),
            "Blocks of n symbols are within 1/n bit of the entropy; the longest are within "
            f"{longest.max():.4f}.",
        ),
    }


def _losses(cross_entropy: pd.DataFrame, losses: pd.DataFrame) -> dict[str, Finding]:
    def at(p: float, q: float) -> pd.Series:
        rows = np.isclose(cross_entropy["p"], p) & np.isclose(cross_entropy["q"], q)
        return cross_entropy[rows].iloc[0]

    least = cross_entropy.loc[cross_entropy.groupby("p")["cross_entropy"].idxmin()]
    one_way, other_way = at(0.5, 0.9)["kl"], at(0.9, 0.5)["kl"]
    misses = (losses["best"] - losses["true"]).abs().groupby(losses["loss"]).max()
    honest = list(misses.index[misses < 1e-9])
    return {
        "even_code": Finding(at(0.9, 0.5)["cross_entropy"]),
        "skewed_code": Finding(at(0.5, 0.9)["cross_entropy"]),
        "minimum_at_truth": Finding(
            np.allclose(least[["q", "cross_entropy"]], least[["p", "entropy"]]),
            f"Checked for {len(least)} values of P.",
        ),
        "kl_asymmetric": Finding(
            not np.isclose(one_way, other_way),
            f"{one_way:.3f} and {other_way:.3f} bits, between (0.5, 0.5) and (0.9, 0.1).",
        ),
        "only_logarithm": Finding(
            honest == ["−log q"],
            f"Of {len(misses)} losses on three and four outcomes, the truth minimizes: "
            f"{', '.join(honest) or 'none'}.",
        ),
    }


def _english(
    ngrams: pd.DataFrame, reduced: pd.DataFrame, codes: pd.DataFrame
) -> dict[str, Finding]:
    by_n, by_code, last = ngrams.set_index("n"), codes.set_index("code"), ngrams.iloc[-1]
    return {
        "letter_code": Finding((by_code["bits"] / by_code["symbols"])["huffman"]),
        **{f"f{n}": Finding(by_n["entropy"][n]) for n in (1, 2, 3)},
        "twin": Finding(
            reduced["symbol"].equals(reduced["restored"]),
            f"{len(reduced):,} symbols, {(reduced['rank'] == 1).mean():.0%} at the first guess.",
        ),
        "one_bit": Finding(
            None,
            f"This needs human guessers. With {last['n'] - 1:.0f} symbols of context, the model's "
            f"bounds are {last['lower']:.2f} and {last['upper']:.2f}.",
        ),
    }


def _zipping(
    families: pd.DataFrame, recognition: pd.DataFrame, authorship: pd.DataFrame
) -> dict[str, Finding]:
    tree = families[(families["method"] == "deflate") & (families["form"] == "folded")]
    worst = tree.nsmallest(1, "jaccard").iloc[0]
    longest = recognition["characters"].max()
    snippets = recognition[(recognition["characters"] == longest)]
    accuracy = snippets[snippets["candidates"] == "all"].groupby("method")["accuracy"].mean()
    right = authorship[authorship["window"] == "all"].groupby("method")["correct"].sum()
    novels = authorship["novel"].nunique()
    return {
        "tree": Finding(
            bool(worst["jaccard"] > 0.5),
            f"{(tree['jaccard'] == 1).sum()} of {len(tree)} families are exact clades; the worst "
            f"overlap is {worst['jaccard']:.2f} ({worst['family']}).",
        ),
        "recognition": Finding(
            bool(accuracy["deflate"] > 0.5),
            f"{accuracy['deflate']:.1%} of {longest}-character snippets, among "
            f"{snippets['language'].nunique()} languages; the predictor, "
            f"{accuracy['predictor']:.1%}.",
        ),
        "authorship": Finding(
            bool(right["deflate"] > novels / 2),
            f"{right['deflate']:g} of {novels} novels; the predictor, {right['predictor']:g} "
            f"frozen and {right['adaptive']:g} while still learning.",
        ),
    }


def _prediction(sizes: pd.DataFrame, students: pd.DataFrame) -> dict[str, Finding]:
    ours = sizes[sizes["compressor"] == "predictor"]
    rates = 8 * sizes.groupby("compressor")["compressed"].sum() / ours["bytes"].sum()
    gain = students["observed"] - students["distilled"]
    return {
        "prediction_compresses": Finding(
            8 * ours["compressed"].sum() / ours["information"].sum(),
            f"Whole files of {len(ours)} novels, container included.",
        ),
        "files_restored": Finding(bool(ours["restored"].all())),
        "gzip_far_from_limit": Finding(
            bool(rates["predictor"] < 0.75 * rates["gzip -9"]),
            f"gzip takes {rates['gzip -9']:.2f} bits per byte, and the predictor "
            f"{rates['predictor']:.2f}.",
        ),
        "distillation": Finding(
            bool((gain > 0).all()),
            f"It gains {gain.iloc[0]:.3f} bits at {students['symbols'].iloc[0]:,} symbols, and "
            f"{gain.iloc[-1]:.3f} at {students['symbols'].iloc[-1]:,}.",
        ),
    }
