title: Teaching models
question: When there are more meanings than words, which distinctions are worth keeping?
citation: Tishby, Pereira and Bialek (2000), and the essay “Why a few words can say so much”
order: 30
explorer: true
tables:
  lockers: [four_readings, information, adjacent_*, alternating_*, loss_identity]
  lockers_frontier: [data_processing, supporting_line, late_split]
  lockers_encoders: [soft_boundaries]
  lockers_mixtures: []
  lockers_decoders: [other_decoders]
  entropy: [entropy_is_area]
  noisy_word: [remaining, reduction, noisy_word, random_word_*]
  dependence: [divergence, information]
  circle_frontier: [categories_appear, "*_moves_frontier"]
  circle_meanings: [circle_meanings]
  merges: [merge_*]
  merge_groups: []
bibtex: |
  @misc{tishby2000,
    author = {Tishby, Naftali and Pereira, Fernando C. and Bialek, William},
    title = {The information bottleneck method},
    howpublished = {arXiv preprint physics/0004057},
    year = {2000},
  }
