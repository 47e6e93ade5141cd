title: Spatial demonstratives
question: Do words such as here, hither and thence divide their nine meanings efficiently?
citation: Chen, Futrell and Mahowald (2023)
order: 40
explorer: true
tables:
  languages: [languages]
  paradigms: [paradigms, commonest, efficient, misses_commonest, mean_*, "*_languages"]
  candidates: [efficient, partitions, candidates*, complexity_is_entropy, consistency_on_*]
  optimal_set: [optimal_systems, english_nahuatl_optimal, consistency_helps]
  optimal_grid: [removes_exception]
  meanings: [meanings, decay, "*_cost"]
  frontier: []
  cost_grid: [grid_*, source_costlier_at_best]
  grid_means: [source_costlier, costs_*, prior_*]
  searches: [lexiteria, alternative_fill, opensubtitles, worldlex*, "*_decay"]
  added: []
bibtex: |
  @article{chen2023,
    author = {Chen and Futrell and Mahowald},
    title = {An information-theoretic approach to the typology of spatial demonstratives},
    journal = {Cognition},
    volume = {240},
    pages = {105505},
    year = {2023},
  }
