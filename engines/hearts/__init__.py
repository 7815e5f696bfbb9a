"""Hearts. Start at `rules.py` for the game, and at `players.py` for the bots."""
