"""The teaching figures, from their result tables."""
