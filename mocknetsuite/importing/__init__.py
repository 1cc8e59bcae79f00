"""Ways to fill an account: CSV files and generated data."""
