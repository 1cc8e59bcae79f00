"""A file for each variant, and the parts that they are put together from."""
