"""The processor pool and what runs on it. It sees time, randomness and waking only through the world."""
