"""The analysis that every naming domain shares, color included."""
