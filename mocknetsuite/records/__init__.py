"""Record types as data, and the store that every write goes through."""
