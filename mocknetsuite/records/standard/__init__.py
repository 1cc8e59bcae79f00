"""Declarations of the standard record types, and the rules that their saves enforce."""
