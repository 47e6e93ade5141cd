"""Models and naming data, with labels: the one place where an analysis is wired together."""
