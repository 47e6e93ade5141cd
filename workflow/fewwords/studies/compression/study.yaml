title: Compression
question: How far can text be compressed, and what does a compressor learn about languages and authors?
citation: Shannon (1951), and Benedetto, Caglioti and Loreto (2002)
order: 70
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
