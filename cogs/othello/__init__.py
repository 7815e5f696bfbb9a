"""Othello on Discord."""
