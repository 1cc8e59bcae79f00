"""Saved searches: keeping them, and their results as a table."""
