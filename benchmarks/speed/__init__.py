"""How fast simulation is, with each figure beside a baseline from the same run."""
