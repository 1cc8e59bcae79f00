"""The pages that watch and steer the sandbox, and signing in to them."""
