"""Running one of a team's scripts, and all that it sets off, to the end."""
