title: Spatial demonstratives
question: Do words such as here, hither and thence divide their nine meanings efficiently?
citation: Chen, Futrell and Mahowald (2023)
order: 40
explorer: true
bibtex: |
  @article{chen2023,
    author = {Chen and Futrell and Mahowald},
    title = {An information-theoretic approach to the typology of spatial demonstratives},
    journal = {Cognition},
    volume = {240},
    pages = {105505},
    year = {2023},
  }
