"""Users' JavaScript: the engine, its bridge to the N/ modules, and loading projects."""
