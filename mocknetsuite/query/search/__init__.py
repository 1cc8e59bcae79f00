"""Searches: filters and columns in, results out. It takes no steps; N/search does that."""
