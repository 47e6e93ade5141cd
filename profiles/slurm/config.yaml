# snakemake --profile profiles/slurm    (see docs/clusters.md)
executor: slurm
jobs: 100
latency-wait: 60

# Jobs of a second or two share a submission. Fetching stays local: nodes often have no network.
groups:
  list_chips: prepare
  model_perception: prepare
  count_responses: prepare
  find_capacities: prepare
  assign_folds: prepare
  estimate_need: prepare
  gather_scores: gather
  list_languages: gather
  summarize: gather
  measure_color_findings: gather
  draw_palette: draw
  draw_figure3: draw
  draw_figure4: draw
  draw_figure5: draw
  draw_model_comparison: draw
  check_optimality: check
group-components:
  prepare: 8
  draw: 8
  check: 8
