"""Other people's servers. No call reaches one: each is captured, and answered from a rule."""
