# A small sweep of your own: how do eight words fare at two temperatures?
results: results-game-example

game:
  settings:
    recommended: null
    gentle: null
    short: null
    eight_words:
      vocabulary: 8
      channels: [gumbel_1, gumbel_2.5]
      percentiles: [40, 60, 80]
      seeds: 5
      steps: 1000
  judged_settings: [eight_words]
