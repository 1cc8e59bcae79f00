"""The picking flow."""
