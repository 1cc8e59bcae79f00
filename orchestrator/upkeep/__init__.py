"""Looking after a sandbox that stays up: its health, its outages, and pruning its history."""
