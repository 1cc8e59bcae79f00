"""The bill that posts twice."""
