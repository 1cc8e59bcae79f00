"""The N/ui modules."""
