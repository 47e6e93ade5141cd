title: Color naming
question: Do languages divide colors among their words almost as efficiently as is possible?
citation: Zaslavsky, Kemp, Regier and Tishby (2018)
order: 10
explorer: true
follows_data: [color/stimuli.parquet, color/encoders.parquet, color/berlin_kay/encoders.parquet, explorers/color.json, report.html]
tables:
  table1: [ib_*, rkk_*, soft_advantage]
  languages: [languages*, folds, near_optimal, bounded, supporting_line, "*_major"]
  inclusion: [excluded]
  rotations: [near_optimal]
  categories: [latent_categories, early_yellow, late_pink]
  frontiers: [bounded, supporting_line]
  need: []
  tidy/chips: [chips]
  encoders: [culina_green]
  by_need/li/models: [culina_green_optimum]
bibtex: |
  @article{zaslavsky2018,
    author = {Zaslavsky, Noga and Kemp, Charles and Regier, Terry and Tishby, Naftali},
    title = {Efficient compression in color naming and its evolution},
    journal = {Proceedings of the National Academy of Sciences},
    volume = {115},
    number = {31},
    pages = {7937--7942},
    year = {2018},
    doi = {10.1073/pnas.1800521115},
  }
