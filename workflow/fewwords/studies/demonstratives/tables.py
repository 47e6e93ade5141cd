"""What the columns of the study's scores and searches mean."""

from fewwords.studies.demonstratives.paradigm import PARADIGM
from fewwords.tables import Table

_VARIANT = "authors, rounded_costs, raw_counts (rounded costs, unsmoothed) or alternative_fill"
_PLANE = {"complexity": "I(M;W) [bits]", "accuracy": "I(W;U) [bits]"}
_SYSTEM = {
    "paradigm": PARADIGM,
    "languages": "how many of the survey's languages have it",
    "words": "how many words it has",
    **_PLANE,
    "consistency": "S, from 2 (most regular) to 6 [patterns]",
}
FIT = {
    "beta": "the β at which it is closest to optimal",
    "epsilon": "ΔF/β there [bits]",
    "gnid": "gNID from the frontier's encoder there",
}
SCORES = {
    **_SYSTEM,
    **FIT,
    **{f"converged_{name}": f"{text}, on the converged frontier" for name, text in FIT.items()},
    "gap": "the frontier's accuracy at its complexity, less its own [bits]",
    "pareto": "whether no partition is both as simple and as accurate",
    "optimal": "whether it wins somewhere in the authors' range of β and γ, one word aside",
}
_ONE_WORD = "whether the one-word system competes"
CANDIDATES = Table("One partition of the nine meanings.", **SCORES)
PARADIGMS = Table("One attested paradigm, commonest first.", **SCORES)
VARIANTS = Table("One attested paradigm under one variant.", variant=_VARIANT, **SCORES)
VARIANT_SUMMARY = Table(
    "One variant of the model.",
    variant=_VARIANT,
    information="I(M;U) [bits]",
    entropy="H(M) [bits]",
    paradigms="how many paradigms are attested",
    pareto="how many partitions are in the Pareto set, one word included",
    mean_gnid="gNID, averaged over the languages",
    mean_epsilon="ε, averaged over the languages [bits]",
)
OPTIMAL_GRID = Table(
    "The partition with the least I(M;W) − β I(W;U) + γ S at one β and γ.",
    variant=_VARIANT,
    one_word=_ONE_WORD,
    beta="the weight of accuracy",
    gamma="the price of a pattern [bits]",
    published_range="whether γ is in the authors' range, 1 to 10 nats",
    **_SYSTEM,
)
OPTIMAL_SET = Table(
    "One partition that wins somewhere in the authors' range of β and γ.",
    variant=_VARIANT,
    one_word=_ONE_WORD,
    **_SYSTEM,
    first_beta="the lowest β at which it wins",
)
FRONTIER = Table(
    "One point of the soft frontier.",
    solver="authors (a fixed number of updates at each β) or converged",
    beta="the trade-off β",
    **_PLANE,
    converged="whether the updates had stopped changing the encoder",
)
MEANINGS = Table(
    "One state under one meaning.",
    distance="the meaning's distance",
    orientation="the meaning's orientation",
    need="p(m)",
    state_distance="the state's distance",
    state_orientation="the state's orientation",
    probability="p(u|m)",
).summing_to_one("probability", within=["distance", "orientation"])
MEANS = {
    "mean_gnid": "gNID from the fitted optimum, averaged over the languages",
    "mean_epsilon": "ε, averaged over the languages [bits]",
    "unmatched": "the share of the languages for which no optimum is singled out. As in the "
    "authors' searches, their gNID from the best-fitting one still counts in the mean",
}
COST_GRID = Table(
    "The languages' fit under one placing of the orientations and one prior.",
    goal="where goal lies on the line, with place at 0",
    source="where source lies",
    prior="whose counts place, goal and source get, in that order; or uniform",
    place_between="whether goal and source lie on opposite sides of place",
    farther="which lies farther from place: goal, source or neither",
    **MEANS,
)
SEARCHES = Table(
    "The languages' fit when one part of the model changes.",
    search="decay, frequencies or fill",
    value="μ, the frequency list, or the fill",
    decay="μ",
    **MEANS,
)
