"""Puzzles, wherever they come from, and `/learn`."""
