"""Chaabouni, Kharitonov, Dupoux and Baroni (2021): networks that learn to name colors."""


include: "game_inputs.smk"


use rule run_step as list_difficulties with:
    """Find each difficulty's distractors, and refuse one that leaves a chip with none."""
    input: chips=TIDY_SURVEY["chips"]
    output: "<results>/game/difficulties/{setting}.parquet"
    log: "<logs>/game/difficulties/{setting}.log"
    params: **step("studies.game.difficulties:list_difficulties", percentiles=lambda w: GAME_SETTINGS[w.setting]["percentiles"])
    priority: 1


use rule run_step as train_players with:
    """Train one share of the sweep's speakers and listeners."""
    input:
        chips=TIDY_SURVEY["chips"],
        difficulties=lambda w: f"<results>/game/difficulties/{GAME_JOBS[w.share]['setting']}.parquet",
    output:
        encoders="<results>/game/training/{share}/encoders.parquet",
        learning="<results>/game/training/{share}/learning.parquet",
    log: "<logs>/game/training/{share}.log"
    params:
        **step(
            "studies.game.training:train_runs",
            seed=config["seed"],
            **{key: game_job(key) for key in ("setting", "channel", "runs", "steps", "design")},
        ),
    resources: **budget(mem_mb=2000, minutes=game_minutes)


use rule run_step as score_runs with:
    """Score every run's naming distribution under one need, as a language's is scored."""
    input:
        encoders=GAME_ENCODERS,
        model=stored_model("color", "{need}"),
    output: "<results>/game/by_need/{need}/scores.parquet"
    log: "<logs>/game/{need}/score_runs.log"
    params: **step("studies.game.scores:score_runs")
    resources: **budget(mem_mb=2000)


use rule run_step as gather_runs with:
    """Join the sweep into one table, and measure the languages' inefficiency too."""
    input:
        scores=expand("<results>/game/by_need/{need}/scores.parquet", need=GAME_NEEDS),
        learning=GAME_LEARNING,
        languages="<results>/color/scores.parquet",
        curves=GAME_CURVES,
    output:
        runs="<results>/game/runs.parquet",
        learning="<results>/game/learning.parquet",
        languages="<results>/game/languages.parquet",
    log: "<logs>/game/gather_runs.log"
    params: **step("studies.game.scores:gather_runs", success_bar=GAME["success_bar"])


use rule run_step as summarize_sweep with:
    """Give each channel's medians, and the effects of difficulty and channel with their intervals."""
    input:
        runs="<results>/game/runs.parquet",
        languages="<results>/game/languages.parquet",
    output:
        summary="<results>/game/summary.parquet",
        effects="<results>/game/effects.parquet",
    log: "<logs>/game/summarize_sweep.log"
    params: **step("studies.game.effects:summarize", resamples=GAME["resamples"], seed=config["seed"])


use rule run_step as compare_networks with:
    """Set chosen languages beside the networks with as many words, and beside their rotations."""
    input:
        **GAME_MAP_INPUTS,
        runs="<results>/game/runs.parquet",
        encoders=GAME_ENCODERS,
        languages="<results>/game/languages.parquet",
    output: **GAME_COMPARISONS
    log: "<logs>/game/compare_networks.log"
    params:
        **step(
            "studies.game.resemblance:compare",
            shown=GAME["shown_languages"],
            resamples=GAME["resamples"],
            seed=config["seed"],
        ),
    resources: **budget(mem_mb=2000)


use rule run_step as measure_game_findings with:
    """Measure what the source claims, from the result tables."""
    input:
        **tables_in("game", "runs", "effects", "languages", "compared", "resemblance"),
    output: "<results>/game/findings.parquet"
    log: "<logs>/game/measure_findings.log"
    params:
        **step(
            "studies.game.findings:measure",
            stand_in={name: GAME_SETTINGS[name]["stand_in"] for name in GAME_JUDGED},
            resamples=GAME["resamples"],
            seed=config["seed"],
        ),


use rule run_step as draw_game_plane with:
    """Draw networks and languages on the information plane."""
    input:
        runs="<results>/game/runs.parquet",
        languages="<results>/game/languages.parquet",
        curves=GAME_CURVES,
    output: figure("<results>/game/figures/plane")
    log: "<logs>/game/draw_plane.log"
    params: **figure_step("studies.game.figures.plane:draw", settings=GAME_JUDGED)


use rule run_step as draw_network_maps with:
    """Draw networks' maps beside the chosen languages'."""
    input:
        **GAME_MAP_INPUTS,
        **GAME_COMPARISONS,
    output: figure("<results>/game/figures/maps")
    log: "<logs>/game/draw_maps.log"
    params: **figure_step("studies.game.figures.maps:draw")


use rule run_step as draw_sweep with:
    """Draw the effects of difficulty, channel and training."""
    input:
        runs="<results>/game/runs.parquet",
        languages="<results>/game/languages.parquet",
        learning="<results>/game/learning.parquet",
    output: **figures_of("game", "difficulty", "inefficiency_uniform", "inefficiency_li", "learning")
    log: "<logs>/game/draw_sweep.log"
    params: **figure_step("studies.game.figures.sweep:draw", settings=GAME_JUDGED)


rule game:
    """Every table, figure and claim of the naming game."""
    input:
        "<results>/game/runs.parquet",
        "<results>/game/summary.parquet",
        "<results>/game/claims.parquet",
        rules.draw_game_plane.output,
        rules.draw_network_maps.output,
        rules.draw_sweep.output,
