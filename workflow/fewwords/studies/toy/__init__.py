"""The teaching models: lockers, a circle of meanings, and hard merges."""
