"""Requests that collide or vanish, and a queue that runs one at a time."""
