"""The cleanup flow."""
