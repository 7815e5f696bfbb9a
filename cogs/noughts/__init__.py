"""Noughts and crosses on Discord."""
