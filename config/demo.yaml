# The color workflow on a small made-up survey: no download, and results go to results/demo/.
synthetic: true

color:
  betas:
    - {start: 1, stop: 1.2, steps: 80, spacing: linear}
    - {start: 1.22, stop: 1024, steps: 20, spacing: log}
  folds: 2
  rkk_restarts: 8
  shown_languages: [Synthetic 1, Synthetic 4, Synthetic 7]

robustness:
  resamples: 40
  controls: 9
  shuffles: 19
  pool_sizes: [1, 2, 4]
  pool_draws: 2
  variances: [64, 128]
  fold_seeds: [0]
  optimality_checks: 4

game:
  # The made-up chips have no distractors at higher percentiles.
  defaults: {percentiles: [20, 40, 60], seeds: 5}
  settings: {short: {percentiles: [60]}}
  shown_languages: [Synthetic 1, Synthetic 3]
