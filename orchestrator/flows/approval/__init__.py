"""A bulk approval that undoes itself."""
