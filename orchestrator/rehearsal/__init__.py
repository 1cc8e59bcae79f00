"""Rehearsals: a scenario played against a variant of a flow, and judged by checks on the books."""
