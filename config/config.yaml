# Every setting, at its default. docs/settings.md explains how to override them.

# The studies of the default target, such as [color, toy]; null for all of them.
studies: null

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
  # Controls of each kind for each language, and shuffles in each test of older against younger speakers.
  controls: 40
  shuffles: 199
  # How many speakers to pool, and how many draws of each size.
  pool_sizes: [1, 2, 3, 4, 6, 8, 12, 16]
  pool_draws: 10
  # Table 1 is made again at each of these σ², and with each of these fold seeds.
  variances: [16, 32, 64, 128, 256]
  fold_seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  # At how many β each frontier is checked with Blahut's bound.
  optimality_checks: 64

toy:
  circle:
    # σ of the beliefs, on a circumference of 16. Figures of a single width show the middle one.
    widths: [0.7, 1.4, 2.8]
    # Weights of the 16 meanings, by name. Add your own, or set one to null to leave it out.
    needs:
      uniform: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
      peaked: [1, 2, 4, 8, 16, 8, 4, 2, 1, 1, 1, 1, 1, 1, 1, 1]
  merges:
    # Your own joint tables: a header row, then one labelled row of counts for each value of X.
    tables: []
    # How many values of λ, from 0 to 1.
    steps: 101

demonstratives:
  # μ: each unit of cost makes a confusion this much less likely.
  decay: 0.2
  # Where goal and source lie on a line, with place at 0. Costs are distances on it.
  goal: 0.789
  source: -1.315
  # The same, for the rounded_costs and raw_counts variants.
  rounded_costs: {goal: 0.8, source: -1.32}
  # The authors' frontier: log-spaced β down to 1, with this many plain updates at each.
  trace: {highest_beta: 1000, steps: 1500, updates: 20}
  search:
    trace: {highest_beta: 100, steps: 1500, updates: 20}
    # Goal and source each take these even steps from −reach to reach, and 0.
    costs: {reach: 5, steps: 20}
    # Where they lie in the other searches.
    goal: -0.789
    source: 1.316
    decays: {start: 0.05, stop: 0.99, steps: 19}
    # Other Finnish counts at D1, D2 and D3, as Chen, Futrell and Mahowald give them. Add your own.
    frequencies:
      opensubtitles:
        place: [297313, 121392, 45204]
        goal: [139150, 54970, 11180]
        source: [49141, 21193, 4928]
      worldlex_twitter:
        place: [3415, 2803, 559]
        goal: [925, 1876, 108]
        source: [513, 949, 119]
      # Twitter and blogs together.
      worldlex:
        place: [10913, 11724, 2245]
        goal: [3931, 6431, 448]
        source: [1926, 4233, 480]
  # Your own languages: every file in this folder.
  added_folder: data/demonstratives

game:
  # What is trained: each entry is a sweep, and says where it departs from `defaults`.
  # Set an entry to null to leave it out.
  settings:
    # Its input scales were tuned to show the published pattern.
    recommended: {}
    # The same networks with other scales, to see which findings depend on them.
    gentle: {speaker_scale: 0.03, listener_scale: 1, seeds: 10}
    # Brief training on the easiest game, where three-word systems arise.
    short: {speaker_scale: 0.03, listener_scale: 1, channels: [reinforce], percentiles: [80], steps: 1000}
  defaults:
    # reinforce, noise_free, or Gumbel-Softmax at a temperature, as in gumbel_2.5.
    channels: [reinforce, gumbel_1, gumbel_5, gumbel_10, noise_free]
    # A distractor is at least this percentile of all chip distances away. Lower is harder.
    percentiles: [20, 30, 40, 50, 60, 70, 80]
    # Runs for each channel and percentile.
    seeds: 20
    # Seeds for single channels, in place of that number, as in {gumbel_10: 40}.
    channel_seeds: {}
    # Adam's steps, rounds in a step, and rate.
    steps: 3000
    batch: 128
    learning_rate: 0.01
    # Rates for single channels, in place of learning_rate, as in {reinforce: 0.001}.
    channel_rates: {}
    # With a number here, `steps` is only a cap. A run is checked every 100 steps, and stops when it
    # wins all of 330 fixed rounds, or when its loss on them has not fallen for this many checks.
    patience: null
    # The widths of the speaker's hidden layers, its words, and the size of the listener's embedding.
    hidden: [64, 64]
    vocabulary: 64
    embedding: 5
    # The speaker sees CIELAB, less the mean chip if centered, times its scale; the listener, times its own.
    center_speaker: true
    speaker_scale: 1
    listener_scale: 0.3
    # REINFORCE's reward for the speaker's entropy.
    entropy_bonus: 0.05
    # Whether the networks only stand in for the paper's, and so cannot refute its claims.
    stand_in: true
    # How the sweep is divided among jobs. It changes no result.
    runs_per_job: 70
  # The settings that are drawn, and by which the claims are judged.
  judged_settings: [recommended, gentle]
  # A run is successful if it wins this share of rounds.
  success_bar: 0.95
  # Each is set beside the networks that have as many words as it has major terms.
  shown_languages: [Wobé, Bauzi]
  # Bootstrap resamples behind each interval.
  resamples: 2000

compression:
  # The length of the rover's random messages.
  commands: 100000
  # n-gram models are tested on this novel, and trained on those of all other authors.
  test_novel: Cbronte_Jane_1847
  test_symbols: 100000
  # How many counts the shorter context's prediction is worth.
  smoothing: 5
  # Distillation: the students' novel, and how many of its symbols each student sees.
  student_novel: Cbronte_Shirley_1849
  student_symbols: [300, 1000, 3000, 10000, 30000, 100000, 300000]
  # Each translation's language and family. The shipped families are model-labelled.
  families: config/language_families.csv
  # Recognition: the snippets' lengths, in characters.
  snippet_lengths: [5, 10, 20, 50, 100]
  # The novels that are compressed and restored. The predictor was not tuned on these.
  compressed_novels: [Cbronte_Jane_1847, Chesterton_Thursday_1908, Conrad_Almayer_1895]
  # For the optional target compression_language_model.
  language_model:
    # A causal model's name on the Hugging Face Hub, or its folder.
    name: distilbert/distilgpt2
    sentence: The rover turned left at the edge of the crater, and then it turned right.
    # How much of the test novel the model reads.
    characters: 2000

multivariate:
  # The trade-off of every soft solution.
  beta: 22.72
  # Random starts of each search. As many again begin from the best so far.
  restarts: 100
  # The same, for the many small searches: by cluster count, and in parallel.
  series_restarts: 50
  # A newsgroup word counts if it is in this many messages. A null maximum keeps the commonest too.
  min_messages: 2
  max_messages: 2000
  # The most informative words that are clustered.
  words: 200
  # Clusters of words, then of newsgroups.
  sizes: [14, 9]
  # The cluster counts at which information kept is measured.
  cluster_counts: [2, 3, 4, 6, 9, 14]
  # The most binary cluster variables of the parallel bottleneck.
  parallel_variables: 4
  # The clusters of age and of education in the census figure.
  census_shown: 4
  # A triplet's middle and outer words are among this many commonest.
  middle_words: 10
  side_words: 200
  # Clusters of the previous word, then of the next.
  triplet_sizes: [10, 10]
  # Your own graphs on your own tables, by name. docs/multivariate.md describes an entry.
  analyses: {}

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
  # Resamples of each language's speakers, and the share of them that an interval covers.
  resamples: 1000
  confidence: 0.95
  # Shuffles of speakers in each of the domain's comparisons.
  shuffles: 999
  # Other values to try for the domain's width, gamma or variance. null: eight, from a quarter of
  # its own to four times, for up to 400 meanings.
  search: null
  reading: {}
