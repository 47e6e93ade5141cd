"""The teaching models. They need no data."""

from statistics import median_high

TOY = config["toy"]
TOY_NEEDS = {name: weights for name, weights in TOY["circle"]["needs"].items() if weights}
if not TOY_NEEDS:
    raise WorkflowError("toy.circle.needs: leave at least one need")
TOY_WIDTH = median_high(TOY["circle"]["widths"])
LOCKER_TABLES = tables_in("toy", "entropy", "noisy_word", "dependence", "lockers", "lockers_decoders")
LOCKER_TABLES |= tables_in("toy", "lockers_frontier", "lockers_encoders")


use rule run_step as solve_lockers with:
    """Measure the lockers: entropy, the noisy word, four hard encoders and the frontier."""
    output: **LOCKER_TABLES, **tables_in("toy", "lockers_mixtures", "lockers_listeners")
    log: "<logs>/toy/solve_lockers.log"
    params: **step("studies.toy.lockers:solve", seed=config["seed"])


use rule run_step as solve_circle with:
    """Trace the circle's frontier under each width and need."""
    output: **tables_in("toy", "circle_meanings", "circle_frontier", "circle_encoders", "circle_listeners")
    log: "<logs>/toy/solve_circle.log"
    params: **step("studies.toy.circle:solve", widths=TOY["circle"]["widths"], needs=TOY_NEEDS, seed=config["seed"])


use rule run_step as find_hard_merges with:
    """Find the best hard merge of each joint table at each penalty."""
    output: **tables_in("toy", "merges", "merge_groups")
    log: "<logs>/toy/find_hard_merges.log"
    params:
        **step(
            "studies.toy.merging:merge_tables",
            files=lambda wildcards: user_files(TOY["merges"]["tables"]),
            width=TOY_WIDTH,
            steps=TOY["merges"]["steps"],
        ),


use rule run_step as measure_toy_findings with:
    """Measure what the sources claim, from the result tables."""
    input: **LOCKER_TABLES, **tables_in("toy", "circle_frontier", "circle_meanings", "merges", "merge_groups")
    output: "<results>/toy/findings.parquet"
    log: "<logs>/toy/measure_findings.log"
    params: **step("studies.toy.findings:measure")


use rule run_step as draw_lockers with:
    """Draw the measures, and the lockers' listeners and frontier."""
    input: **LOCKER_TABLES, **tables_in("toy", "lockers_mixtures")
    output: **figures_of("toy", "entropy", "noisy_word", "dependence", "mixtures", "loss", "lockers")
    log: "<logs>/toy/draw_lockers.log"
    params: **figure_step("studies.toy.figures.lockers:draw")


use rule run_step as draw_circle with:
    """Draw the circle's frontiers and categories."""
    input: **tables_in("toy", "circle_meanings", "circle_frontier", "circle_encoders")
    output: **figures_of("toy", "circle_frontiers", "circle_categories")
    log: "<logs>/toy/draw_circle.log"
    params: **figure_step("studies.toy.figures.circle:draw", width=TOY_WIDTH)


use rule run_step as draw_hard_merges with:
    """Draw each table's best merges."""
    input: **tables_in("toy", "merges", "merge_groups")
    output: figure("<results>/toy/figures/merges")
    log: "<logs>/toy/draw_hard_merges.log"
    params: **figure_step("studies.toy.figures.merges:draw")


use rule run_step as prepare_toy_explorers with:
    """Pack the optimal encoders of the lockers and the circle for the report."""
    input: **tables_in("toy", "lockers", "lockers_frontier", "lockers_encoders", "circle_frontier", "circle_encoders")
    output: "<results>/explorers/toy.json"
    log: "<logs>/explorers/toy.log"
    params: **step("studies.toy.explorer:explorer_data")


rule toy:
    """Every table, figure and claim of the teaching models."""
    input:
        "<results>/toy/claims.parquet",
        rules.draw_lockers.output,
        rules.draw_circle.output,
        rules.draw_hard_merges.output,
