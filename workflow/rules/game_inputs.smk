"""The naming game's files, and how its sweep is divided among jobs."""

from itertools import product

GAME = config["game"]
GAME_SETTINGS = {name: GAME["defaults"] | entry for name, entry in GAME["settings"].items() if entry is not None}
GAME_JUDGED = GAME["judged_settings"]
if untrained := [name for name in GAME_JUDGED if name not in GAME_SETTINGS]:
    raise WorkflowError(
        f"game.judged_settings names {', '.join(untrained)}, "
        f"but game.settings has {', '.join(GAME_SETTINGS) or 'no entry'}"
    )

GAME_NEEDS = ["li", "uniform"]
GAME_CURVES = [by_need("color", need, "frontier") for need in GAME_NEEDS]
GAME_MAP_INPUTS = dict(
    chips=TIDY_SURVEY["chips"],
    need=by_need("color", "li", "need"),
    human_encoders="<results>/color/encoders.parquet",
)
GAME_COMPARISONS = tables_in("game", "compared", "examples", "resemblance")


def split_sweep(
    setting, channels, percentiles, seeds, channel_seeds, steps, runs_per_job, learning_rate, channel_rates, stand_in, **design
):
    """One setting's jobs by name, each with what it trains."""

    def shares(channel):
        runs = list(product(percentiles, range(channel_seeds.get(channel, seeds))))
        return [runs[start : start + runs_per_job] for start in range(0, len(runs), runs_per_job)]

    return {
        f"{setting}-{channel}-{part}": dict(
            setting=setting,
            channel=channel,
            runs=share,
            steps=steps,
            design=design | {"learning_rate": channel_rates.get(channel, learning_rate)},
        )
        for channel in channels
        for part, share in enumerate(shares(channel), start=1)
    }


GAME_JOBS = {name: job for setting, sweep in GAME_SETTINGS.items() for name, job in split_sweep(setting, **sweep).items()}
GAME_ENCODERS = expand("<results>/game/training/{share}/encoders.parquet", share=GAME_JOBS)
GAME_LEARNING = expand("<results>/game/training/{share}/learning.parquet", share=GAME_JOBS)


def game_job(key):
    return lambda wildcards: GAME_JOBS[wildcards.share][key]


def game_minutes(wildcards):
    """A generous time for a job, at 10⁹ weights a second for each round."""
    job = GAME_JOBS[wildcards.share]
    widths = [3, *job["design"]["hidden"], job["design"]["vocabulary"]]
    weights = sum(inputs * outputs for inputs, outputs in zip(widths, widths[1:]))
    return 10 + len(job["runs"]) * job["steps"] * job["design"]["batch"] * weights // (60 * 10**9)
