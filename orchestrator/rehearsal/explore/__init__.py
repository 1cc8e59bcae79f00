"""The explorer: a search for the stalls and restarts that break a check. It knows no flow."""
