# Every setting, at its default. docs/settings.md explains how to override them.

# The studies of the default target.
studies: [color, robustness]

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
  # Your own languages: every file in this folder.
  added_folder: data/languages
  # Whether they count toward LI and Table 1, under the survey's rule. The frontiers then change.
  added_join_survey: false
  # The most added languages that get a Figure 4 page.
  added_pages: 50
  # How to read files that need telling, by name or pattern. For example:
  #   {"field*.xlsx": {layout: counts, chip: Stimulus, sheet: Clean}}
  reading: {}

robustness:
  # Resamples of each language's speakers, and of the families behind Table 1.
  resamples: 1000
  # The share of resamples that an interval covers.
  confidence: 0.95
  # How many speakers to pool, and how many draws of each size.
  pool_sizes: [1, 2, 3, 4, 6, 8, 12, 16]
  pool_draws: 10
  # Table 1 is made again at each of these σ², and with each of these fold seeds.
  variances: [16, 32, 64, 128, 256]
  fold_seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  # At how many β each frontier is checked with Blahut's bound.
  optimality_checks: 64

# Your own domains, by name. docs/add-a-domain.md describes an entry.
domains: {}

# What a domain's entry leaves unsaid. These keys mean what they do under `color`.
domain_defaults:
  # li, uniform, or the path of a table.
  need: uniform
  # null: 400 values, from one word to full accuracy.
  betas: null
  max_words: null
  # Every term is major and every language is included.
  major_term_wins: 0
  min_responses: 0
  folds: 5
  fold_seed: 0
  rkk_restarts: 64
  # Controls of each kind, for each language.
  controls: 40
  reading: {}
