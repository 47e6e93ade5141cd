"""Spatial demonstratives: Chen, Futrell and Mahowald (2023)."""
