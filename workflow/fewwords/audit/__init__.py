"""Checking a results folder, and tracing a result to its raw files."""
