"""Rehearsals in the console: starting them, playing them in a process of their own, and their pages."""
