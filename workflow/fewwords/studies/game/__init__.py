"""Chaabouni, Kharitonov, Dupoux and Baroni (2021): two networks learn to name colors."""
