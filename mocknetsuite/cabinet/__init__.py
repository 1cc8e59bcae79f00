"""The File Cabinet. Like the record store, it runs no scripts and takes no time."""
