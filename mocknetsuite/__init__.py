"""What NetSuite is: records, searches, scripts and their limits."""
