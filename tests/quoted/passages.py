"""For each page, the passages that quote the default run. `table(name)` reads one of its tables.

To check the docs against a run that is already made:

    PYTHONPATH=tests python -m quoted.passages results
"""

import re
import sys
from pathlib import Path

import pandas as pd

from fewwords.claims import tally_sentence
from fewwords.studies.game.channels import title
from quoted import Passage, fault

ROOT = Path(__file__).resolve().parents[2]


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def listed(values, spec):
    return ", ".join(format(value, spec) for value in values)


def readme(table):
    mean = table("color/table1").query("need == 'held_out'").set_index(["model", "metric"])["mean"]
    yield f"(bits) | 0.18 | {mean['ib', 'epsilon']:.3f} |"
    yield f"| 1.03 | {mean['ib', 'beta']:.3f} |"
    yield f"the same) | 0.18 | {mean['ib', 'gnid']:.3f} |"
    yield f"| 0.47 | {mean['rkk', 'gnid']:.3f} |"
    yield from departures(table)
    matched = (
        table("robustness/control_tests").query("control == 'matched'").mean(numeric_only=True)
    )
    yield "ε of {control_epsilon:.2f}, against the languages' {epsilon:.2f}".format(**matched)
    yield "gNID of {gnid:.2f} against {control_gnid:.2f}".format(**matched)


def departures(table):
    # One of the game's verdicts can change with the processor.
    yield Passage(tally_sentence(table("claims")), (0, 1, 0, 0, 1, 0))


def color(table):
    table1 = table("color/table1").set_index(["need", "model", "metric"])

    def cell(*key, spread=False):
        mean, sd = table1.loc[key, ["mean", "sd"]]
        return f"{mean:.3f} ± {sd:.3f}" if spread else f"{mean:.3f}"

    ib, rkk = ("held_out", "ib"), ("held_out", "rkk")
    yield row(
        f"{cell(*ib, 'epsilon', spread=True)} [0.18 ± 0.07]",
        f"{cell(*ib, 'gnid')} [0.18]",
        f"{cell(*ib, 'nid')} [0.31]",
        f"{cell(*ib, 'beta', spread=True)} [1.03 ± 0.01]",
    )
    yield row(
        cell(*rkk, "epsilon", spread=True),
        f"{cell(*rkk, 'gnid')} [0.47]",
        f"{cell(*rkk, 'nid')} [0.32]",
    )
    for model, name in (("ib", "IB"), ("rkk", "RKK+")):
        key = "uniform", model
        beta = [cell(*key, "beta", spread=True)] if model == "ib" else []
        scores = cell(*key, "epsilon", spread=True), cell(*key, "gnid"), cell(*key, "nid")
        yield row("Uniform", name, *scores, *beta)

    included = table("color/languages").query("need == 'li' and included").set_index("language")
    rotated = table("color/rotations").groupby("language")["epsilon"].min()[included.index]
    yield f"{(included['epsilon'] < rotated).sum()} of the {len(included)} languages have a lower ε"
    notes = table("color/claims").set_index("id")["note"]
    yellow, _, red, _ = map(float, re.findall(r"1\.\d+", notes["early_yellow"]))
    yield f"yellow appears at β = {yellow:.3f}, before red at {red:.3f}"
    pink = float(re.findall(r"1\.\d+", notes["late_pink"])[1])
    yield Passage(f"Pink wins its first chip near {pink:.2f}", 0.011)


def robustness(table):
    speakers = table("robustness/speakers").query("included")
    better = (speakers["epsilon"] < speakers["rotated_epsilon"]).sum()
    yield f"{better:,} of {len(speakers):,} single speakers"

    conclusions = table("robustness/conclusions").set_index("variant")
    closer = conclusions["ib_closer"]
    middling = closer[["σ² = 32", "as in the study", "σ² = 128", "σ² = 256"]]
    yield Passage(f"closer for {middling.min():.0%} to {middling.max():.0%} of languages", 2)
    yield Passage(f"for {closer['σ² = 16']:.0%} at 16", (3, 0))
    yield f"leads by {-conclusions.loc['σ² = 256', 'nid_advantage']:.2f} in NID at 256"

    ib = table("robustness/table1_variants").query("model == 'ib'")
    ib = ib.pivot_table("mean", "variant", "metric")
    narrow, wide, everyone = (ib.loc[name] for name in ("σ² = 16", "σ² = 256", "all languages"))
    yield f"ε runs from {narrow['epsilon']:.3f} to {wide['epsilon']:.3f}"
    yield f"β from {narrow['beta']:.3f} to {wide['beta']:.3f}"
    yield f"stays at {ib.loc['families kept together', 'epsilon']:.3f}"
    own, marked = ib.loc[["as in the study", "no response as a term"], "epsilon"]
    yield f"held-out mean ε from {own:.3f} to {marked:.3f}"
    yield f"they are {everyone['epsilon']:.3f} and {everyone['gnid']:.3f}"

    tests = table("robustness/control_tests")
    for kind, own in tests.groupby("control"):
        cells = []
        for metric in ("epsilon", "gnid"):
            control = own[f"control_{metric}"]
            cells += [f"{control.mean():.3f}", (own[metric] < control).sum()]
        yield Passage(row(kind, *cells), (0.002, 2, 0.003, 2))
    yield f"the {len(own)} languages | {own['epsilon'].mean():.3f} | | {own['gnid'].mean():.3f} |"
    ages = table("robustness/ages")
    differing = (ages["p"] <= 0.05).groupby(ages["measure"]).sum()
    yield f"Of the {ages['language'].nunique()} languages with at least four"
    yield f"on each side, {differing['gnid']} differ in"
    yield f"Only {differing['complexity']} differ in complexity"

    intervals = table("robustness/table1_intervals").query("need == 'held_out'")
    yield f"the {intervals['families'].max()} language families"
    ends = intervals.set_index(["model", "metric"])
    spans = ends["low"].map("{:.3f} to ".format) + ends["high"].map("{:.3f}".format)
    yield row("IB", *spans["ib"][["epsilon", "gnid", "nid", "beta"]])
    yield row("RKK+", *spans["rkk"][["epsilon", "gnid", "nid"]])
    own = table("robustness/intervals")
    width = (own["high"] - own["low"]).groupby(own["metric"]).median()
    yield f"{width['epsilon']:.2f} bits wide in ε, {width['beta']:.3f} in β and {width['gnid']:.2f}"

    pools = table("robustness/pools")
    gnid = pools.groupby("speakers")["gnid"].mean()
    yield f"{gnid[1]:.2f} for one speaker, and {gnid[16]:.2f} for sixteen"
    yield f"the {pools['language'].nunique()} included languages with at least"
    bias = table("robustness/bias").set_index(["metric", "speakers"])
    for metric, name in (("complexity", "Complexity"), ("epsilon", "ε")):
        values = [*bias.loc[metric, "mean"][[1, 2, 4, 8, 16]], bias.loc[(metric, 1), "limit"]]
        yield row(f"{name} (bits)", *map("{:.2f}".format, values))


def toy(table):
    lockers = table("toy/lockers").set_index("encoder")[["complexity", "accuracy", "expected_kl"]]
    names = ["one word", "adjacent: 1 + 2, 3 + 4", "alternating: 1 + 3, 2 + 4", "four words"]
    for name, encoder in zip(
        names, ["one_word", "adjacent", "alternating", "four_words"], strict=True
    ):
        yield row(name, *map("{:.4f}".format, lockers.loc[encoder].abs()))
    yield f"locker is {table('toy/dependence')['contribution'].sum():.4f} bits"
    last_single = table("toy/lockers_frontier").query("words == 1")["beta"].max()
    yield Passage(f"One word is best until β = {last_single:.4f}", 0.002)


def demonstratives(table):
    languages, paradigms = table("demonstratives/languages"), table("demonstratives/paradigms")
    kept = languages["included"].sum()
    yield (
        f"{kept} of {len(languages)} languages, which have {len(paradigms)} paradigms, and "
        f"{paradigms['languages'].max()} languages"
    )
    for one in paradigms.head(5).itertuples():
        scores = (f"{abs(value):.3f}" for value in (one.epsilon, one.gnid, one.converged_gnid))
        yield row(one.languages, *scores, "yes" if one.optimal else "no")

    optimal = table("demonstratives/optimal_set").query("not one_word")
    speakers = optimal.groupby("variant")["languages"].sum()
    yield f"attested, by {speakers['authors']} languages"
    yield f"four are, by {speakers['alternative_fill']}."
    yield f"{paradigms.query('consistency == 2')['languages'].sum()} of {kept} have the best score"
    found = table("demonstratives/claims").set_index("id")["reproduced"]
    yield f"a mean gNID of {found['grid_best']:.3f}, against"
    yield f"there are {found['finnish_languages']:.0f}. Figure"
    yield f"paradigm 12; there are {found['nahuatl_languages']:.0f}."
    yield f"authors' code, it is {found['worldlex']:.3f}"
    yield f"goal–source cost is {found['goal_source_cost']:.3f}"


def game(table):
    """Each slack is about twice the spread between runs on different processors."""
    settings = ["recommended", "gentle"]
    effects = table("game/effects").query("need == 'uniform'")
    effects = effects.set_index(["effect", "baseline", "channel", "setting"]).sort_index()
    shares = 100 * effects.loc[("success_rate", ""), "estimate"].unstack()[settings]
    yield Passage("share of runs " + row(*shares.loc["discrete"].map("{:.0f}%".format)), 10)
    worst = shares.loc[["gumbel_5", "gumbel_10", "noise_free"]].min()
    yield Passage("worst channel " + row(*worst.map("{:.0f}%".format)), 15)

    def intervals(label, key, decimals, slack):
        cell = "{0:+.{3}f} [{1:.{3}f}, {2:.{3}f}]"
        ends = effects.loc[key].loc[settings, ["estimate", "low", "high"]].to_numpy()
        return Passage(f"{label} {row(*(cell.format(*one, decimals) for one in ends))}", slack)

    yield intervals("percentile, at τ=1", ("difficulty", "", "gumbel_1"), 2, 0.2)
    for effect, decimals, slack in (("complexity", 2, 0.3), ("inefficiency", 3, 0.025)):
        languages, hot = (effect, "languages", "discrete"), (effect, "gumbel_1", "gumbel_10")
        yield intervals(f"{effect} less the languages'", languages, decimals, slack)
        yield intervals(f"{effect} at τ=10 less that at τ=1", hot, decimals, slack)

    for one in table("game/compared").itertuples():
        text = row(f"{one.name}, {one.words} terms", f"{one.nid:.2f}", f"{one.peer_nid:.2f}")
        yield Passage(text, (0, 0.08, 0))
    human = table("game/languages").query("need == 'uniform'")
    medians = f"{human['complexity'].median():.2f}", f"{human['inefficiency'].median():.3f}"
    yield f"{len(human)} fully named languages | | {row(*medians)}"
    summary = table("game/summary").query("need == 'uniform'").set_index(["channel", "setting"])
    columns = {"successful": ".0f", "words": ".0f", "complexity": ".2f", "inefficiency": ".3f"}
    for channel in summary.index.unique("channel"):
        own = summary.loc[channel].loc[settings]
        cells = (listed(own[name], spec).replace(",", " /") for name, spec in columns.items())
        in_title = (0,) * channel.startswith("gumbel")
        yield Passage(row(title(channel), *cells), (*in_title, 20, 15, 4, 4, 0.3, 0.3, 0.03, 0.03))


def multivariate(table):
    yield tally_sentence(table("multivariate/claims"))

    def solutions(folder):
        return table(f"multivariate/{folder}/solutions").set_index("analysis")

    def percents(rows):
        return f"| {listed(100 * rows['kept'], '.1f')}% |"

    newsgroups, hierarchy = solutions("newsgroups"), solutions("hierarchy")
    first, full = newsgroups.loc[["first_split"]], newsgroups.loc[["full"]]
    yield f"{first['ceiling'].iloc[0]:.3f} bits | 2 × 2 {percents(first)}"
    yield f"| 14 × 9 {percents(full)}"
    yield f"by agglomeration {percents(hierarchy.loc[['agglomerated']])}"
    yield f"by annealing {percents(hierarchy.loc[['annealed']])}"
    yield f"splits of the groups {percents(solutions('parallel'))}"
    census = solutions("census")
    yield f"education, {census['ceiling'].iloc[0]:.3f} bits"
    for kind, words in (("age", "of age"), ("symmetric", "of each")):
        yield f"{words} {percents(census[census['kind'] == kind].head(4))}"
    triplets, runs = solutions("triplets"), table("multivariate/tidy/triplets")["count"].sum()
    yield f"{runs:,} runs of three words, {triplets['ceiling'].iloc[0]:.3f} bits"
    yield f"| 10 × 10 {percents(triplets)}"
    note = table("multivariate/claims").set_index("id").loc["first_split_groups", "note"]
    yield "keeps {} bits, and the published one keeps {}".format(*re.findall(r"0\.\d+", note))


def compression(table):
    yield tally_sentence(table("compression/claims"))
    ngrams = table("compression/english/ngrams").set_index("n")
    yield "| **{:.2f}**, {:.2f}, **{:.2f}** |".format(*ngrams["entropy"])
    yield "model gives {lower:.2f} to {upper:.2f}".format(**ngrams.loc[5])
    yield f"held-out text costs {ngrams.loc[3, 'cross_entropy']:.2f} bits"
    students = table("compression/english/distillation").set_index("symbols")
    yield "{distilled:.2f} against {observed:.2f} bits after 1,000".format(**students.loc[1000])
    yield "{distilled:.2f} against {observed:.2f} after 100,000".format(**students.loc[100_000])

    recognition = table("compression/recognition").query("candidates == 'all'")
    accuracy = 100 * recognition.pivot_table("accuracy", "characters", "method")
    methods = ["deflate", "predictor", "adaptive"]
    yield row(*(f"{listed(accuracy.loc[[10, 20, 50, 100], one], '.1f')}%" for one in methods[:2]))
    # The predictor's tree of plain texts is not part of the default run.
    trees = [
        table(f"compression/trees/{name}/families")
        for name in ("deflate_folded", "deflate_plain", "predictor_folded")
    ]
    yield "of 7, from folded (plain) text | {} ({}) | {} (".format(
        *((tree["jaccard"] == 1).sum() for tree in trees)
    )
    yield "have one, from folded (plain) text | {:g} ({:g}) | {:g} (".format(
        *(tree["nearest_related"].sum() for tree in trees)
    )
    novels = [table(f"compression/authorship/{one}").query("window == 'all'") for one in methods]
    yield f"of {len(novels[0])} " + row(*(f"{one['correct'].sum():g}" for one in novels))


def auditing(table):
    bounds = table("color/optimality")
    own = bounds["own_bound"]
    yield Passage(f"The largest is {bounds['bound'].max():.4f} bits in F/β", 0.0003)
    # A single rare word decides each of these, so they vary with the processor's rounding.
    yield Passage(f"{(own > 0.001).sum()} of the {len(own)} values exceed 0.001", (12, 0, 0))


PAGES = {
    "README.md": readme,
    **{
        f"docs/{passages.__name__}.md": passages
        for passages in (
            departures,
            color,
            robustness,
            toy,
            demonstratives,
            game,
            multivariate,
            compression,
            auditing,
        )
    },
}


def faults(page, results):
    """What to change on one of the pages, so that it agrees with the run in ``results``."""
    passages = PAGES[page](lambda name: pd.read_parquet(results / f"{name}.parquet"))
    return [found for passage in passages if (found := fault(ROOT / page, passage))]


if __name__ == "__main__":
    sys.exit("\n".join(line for page in PAGES for line in faults(page, Path(sys.argv[1]))) or 0)
