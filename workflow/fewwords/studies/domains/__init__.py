"""Naming domains that users describe in the settings."""
