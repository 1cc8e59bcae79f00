"""What makes the account run: the engine, its drivers, rehearsals and flows."""
