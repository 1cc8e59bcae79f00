"""Pages for records and scripts, and the parts that other pages are built from."""
