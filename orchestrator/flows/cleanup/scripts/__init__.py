"""The cleanup flow's scripts: what they share, and a file for each variant."""
