"""Color naming: the World Color Survey, other color stimuli, and maps."""
