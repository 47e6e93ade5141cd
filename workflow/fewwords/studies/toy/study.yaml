title: Teaching models
question: When there are more meanings than words, which distinctions are worth keeping?
citation: Tishby, Pereira and Bialek (2000)
order: 30
explorer: true
bibtex: |
  @misc{tishby2000,
    author = {Tishby, Naftali and Pereira, Fernando C. and Bialek, William},
    title = {The information bottleneck method},
    howpublished = {arXiv preprint physics/0004057},
    year = {2000},
  }
