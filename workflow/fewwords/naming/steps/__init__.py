"""The workflow's steps for any naming domain. Each calls the library, and returns result tables."""
