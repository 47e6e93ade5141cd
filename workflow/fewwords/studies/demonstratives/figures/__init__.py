"""The study's figures, from its result tables."""
