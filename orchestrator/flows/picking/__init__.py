"""The same order, picked twice."""
