"""The mathematics: arrays in, arrays and frozen results out. No files, plots or studies."""
