"""The color study's figures, each drawn from result tables alone."""
