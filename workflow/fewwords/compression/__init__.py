"""Predictors used as compressors, and distances between texts by zipping."""
