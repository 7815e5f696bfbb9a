"""Othello. Start at `rules.py` for the game, and at `engine.py` for the search."""
