"""One run at a time, and none dropped."""
