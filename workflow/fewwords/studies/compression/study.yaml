title: Compression
question: How far can text be compressed, and what does a compressor learn about languages and authors?
citation: Shannon (1951), and Benedetto, Caglioti and Loreto (2002)
order: 70
tables:
  trees/deflate_folded/families: [tree]
  trees/deflate_folded/nodes: []
  trees/predictor_folded/families: []
  trees/predictor_folded/nodes: []
  recognition: [recognition]
  authorship/deflate: [authorship]
  authorship/predictor: []
  english/ngrams: [f1, f2, f3, one_bit]
  english/guesses: []
  english/letter_codes: [letter_code]
  english/reduced: [twin]
  english/distillation: [distillation]
  sizes: [prediction_compresses, files_restored, gzip_far_from_limit]
  codes/code: [rover_shares]
  codes/messages: [rover_bits, rover_decodes, rover_noise, changed_bits]
  codes/blocks: [block_codes]
  codes/cross_entropy: [even_code, skewed_code, minimum_at_truth, kl_asymmetric]
  codes/losses: [only_logarithm]
bibtex: |
  @article{shannon1951,
    author = {Shannon, Claude E.},
    title = {Prediction and entropy of printed {English}},
    journal = {Bell System Technical Journal},
    volume = {30},
    number = {1},
    pages = {50--64},
    year = {1951},
  }

  @article{benedetto2002,
    author = {Benedetto, Dario and Caglioti, Emanuele and Loreto, Vittorio},
    title = {Language trees and zipping},
    journal = {Physical Review Letters},
    volume = {88},
    number = {4},
    pages = {048702},
    year = {2002},
    doi = {10.1103/PhysRevLett.88.048702},
  }
