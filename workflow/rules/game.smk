"""Chaabouni, Kharitonov, Dupoux and Baroni (2021): networks that learn to name colors."""


include: "game_inputs.smk"


rule list_difficulties:
    """Find each difficulty's distractors, and refuse one that leaves a chip with none."""
    input: chips=TIDY_SURVEY["chips"]
    output: "<results>/game/difficulties.parquet"
    log: "<logs>/game/list_difficulties.log"
    params:
        **step(
            "game.difficulties:list_difficulties",
            percentiles=sorted({percentile for sweep in GAME_SETTINGS.values() for percentile in sweep["percentiles"]}),
        ),
    resources: **budget()
    conda: ENVIRONMENT
    shell: RUN_STEP


rule train_players:
    """Train one share of the sweep's speakers and listeners."""
    input:
        chips=TIDY_SURVEY["chips"],
        # Ancient, so that a new percentile in one setting leaves the other settings' runs alone.
        difficulties=ancient("<results>/game/difficulties.parquet"),
    output:
        encoders="<results>/game/training/{share}/encoders.parquet",
        learning="<results>/game/training/{share}/learning.parquet",
    log: "<logs>/game/training/{share}.log"
    params:
        **step(
            "game.training:train_runs",
            seed=config["seed"],
            **{key: game_job(key) for key in ("setting", "channel", "runs", "steps", "design")},
        ),
    resources: **budget(mem_mb=2000, minutes=game_minutes)
    conda: ENVIRONMENT
    shell: RUN_STEP
