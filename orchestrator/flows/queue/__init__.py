"""The queue flow."""
