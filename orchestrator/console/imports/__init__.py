"""The page that imports a CSV file."""
