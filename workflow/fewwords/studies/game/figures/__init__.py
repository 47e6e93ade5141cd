"""The figures of the naming game."""
