"""The figures of the compression study."""
