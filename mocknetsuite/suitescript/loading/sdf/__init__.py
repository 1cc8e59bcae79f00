"""The XML objects of an SDF project."""
