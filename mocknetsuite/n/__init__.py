"""The N/ modules. Names are SuiteScript's in snake case, and an options object becomes keyword arguments."""
