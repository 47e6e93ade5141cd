# The naming game at the paper's network sizes, on raw CIELAB: over 200 times the work for a step.
# The paper's batch and rate are unknown, and its early stopping is replaced by a fixed length.
results: results-game-paper

game:
  settings:
    recommended: null
    gentle: null
    short: null
    paper:
      hidden: [1000, 1000, 1000]
      vocabulary: 1024
      center_speaker: false
      listener_scale: 1
      learning_rate: 0.0001
      steps: 10000
      runs_per_job: 5
  judged_settings: [paper]
