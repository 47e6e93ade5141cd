# An invented domain: 18 containers, measured in centimeters, and five made-up languages.
# A handle counts as a difference of 5.
domains:
  containers:
    coordinates: examples/containers/shapes.csv
    width: 3
    naming: [examples/containers/naming.csv]
    need: li
