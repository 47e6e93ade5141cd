title: How firm the color results are
question: Do the color study's conclusions survive other speakers, other folds and other choices?
citation: Zaslavsky, Kemp, Regier and Tishby (2018)
order: 20
# It tests the color study's claims, and makes none of its own.
claims: false
tables:
  conclusions: []
  control_tests: []
  table1_variants: []
  table1_intervals: []
  intervals: []
  speakers: []
  pools: []
  bias: []
  ages: []
  ../color/optimality: []
