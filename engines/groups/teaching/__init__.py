"""Explanations, hints, facts about a group, and puzzles."""
