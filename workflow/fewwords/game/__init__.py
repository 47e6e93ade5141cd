"""Neural agents that learn to name colors, and the task that they are trained on."""
