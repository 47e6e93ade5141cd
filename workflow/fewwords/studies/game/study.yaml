title: The neural naming game
question: Do networks that learn to talk about colors arrive at efficient names, as people do?
citation: Chaabouni, Kharitonov, Dupoux and Baroni (2021)
order: 50
follows_data: [game/examples.parquet]
tables:
  effects: ["*_succeed", difficulty*, near_frontier, same_complexity, temperature_*, noise_free_*]
  summary: []
  runs: []
  languages: []
  compared: ["*_words"]
  learning: []
bibtex: |
  @article{chaabouni2021,
    author = {Chaabouni, Rahma and Kharitonov, Eugene and Dupoux, Emmanuel and Baroni, Marco},
    title = {Communicating artificial neural networks develop efficient color-naming systems},
    journal = {Proceedings of the National Academy of Sciences},
    volume = {118},
    number = {12},
    pages = {e2016569118},
    year = {2021},
    doi = {10.1073/pnas.2016569118},
  }
