"""Reviewing a Map/Reduce for a controller: ten questions, answered by experiment."""
