"""Fine in the sandbox, too big in production."""
