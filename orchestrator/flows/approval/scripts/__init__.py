"""The flow's scripts, a file for each variant. Their differences are the lesson."""
