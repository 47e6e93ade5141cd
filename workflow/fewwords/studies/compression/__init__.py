"""Codes, the entropy of English, zipping, and a predictor used as a compressor."""
