# The naming game in the authors' design, beside the small networks. Where these runs can test a
# claim, they decide its verdict. docs/game.md gives the method, the time it takes and the results.
#
#     fewwords run --configfile config/game_paper.yaml
#
# Each run is a job of its own, so an interruption loses no finished run, and raising `seeds` trains
# only the new ones.
results: results-game-paper
studies: [game]

game:
  settings:
    paper:
      stand_in: false
      hidden: [1000, 1000, 1000]
      vocabulary: 1024
      center_speaker: false
      listener_scale: 1
      patience: 100
      # The authors have no known cap on steps. This one is ours.
      steps: 12000
      # Their rates are unknown. benchmarks/game_rates.py chose these by success alone.
      channel_rates:
        reinforce: 0.00003
        gumbel_1: 0.0001
        gumbel_5: 0.0003
        gumbel_10: 0.0003
        noise_free: 0.0003
      percentiles: [50]
      seeds: 10
      # The main claim needs successful runs of this channel, whose pilot runs ended near the bar.
      channel_seeds: {gumbel_10: 20}
      runs_per_job: 1
  judged_settings: [recommended, gentle, paper]
