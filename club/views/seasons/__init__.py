"""A season as lines: its ranking, its luck and play, a player's page and a draw."""
