"""Carrying out what a rehearsal's records and actors say."""
