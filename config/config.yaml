# Every setting, at its default. docs/settings.md explains how to override them.

# The studies of the default target.
studies: [color]

# Where results go.
results: results

# Folders laid out like data/raw/ that are tried before any download. FEWWORDS_MIRRORS replaces them.
mirrors: [../shared/data]

# The tables of raw files and of published values. A copy in your folder wins over the shipped one.
sources: config/sources.csv
claims: config/claims.csv

# Run the color study on a made-up survey, into results/demo/.
synthetic: false

# Seeds every search and simulation.
seed: 0

figures:
  # Formats besides PNG: pdf, svg.
  formats: []
  dpi: 200

color:
  # σ² of the Gaussian beliefs, in squared CIELAB units.
  variance: 64
  # The paper's 1,500 values of β.
  betas:
    - {start: 1, stop: 1.1, steps: 800, spacing: linear}
    - {start: 1.101, stop: 2, steps: 300, spacing: linear}
    - {start: 2.01, stop: 8192, steps: 400, spacing: log}
  # The most words an optimal encoder may use; null for one per chip.
  max_words: null
  # A major term is the most frequent term of at least this many chips.
  major_term_wins: 10
  # A language is excluded if any chip has fewer responses than this in major terms.
  min_responses: 5
  # Cross-validation of the LI need.
  folds: 5
  fold_seed: 0
  # Starts of the search for each RKK+ partition.
  rkk_restarts: 64
  # The languages of Figure 4, by name or survey number.
  shown_languages: [Culina, Agarabi, Dyimini]
  # Figure 5 follows categories up to this β.
  emergence_beta: 1.25
