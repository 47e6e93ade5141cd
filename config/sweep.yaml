# A sweep for a cluster: 34 variants of ten folds, ten times the resamples, and a check at every β.
#   snakemake --profile profiles/slurm robustness --configfile config/sweep.yaml
results: results-sweep

color:
  folds: 10
  rkk_restarts: 512

robustness:
  resamples: 10000
  pool_draws: 100
  variances: [8, 11, 16, 23, 32, 45, 64, 91, 128, 181, 256, 362, 512]
  fold_seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
  optimality_checks: 1500
