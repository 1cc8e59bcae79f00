"""The Suitelet, the job and its starter, a file for each variant."""
