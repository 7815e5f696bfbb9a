"""Erasing a person's or a server's data."""
