"""Screens, which are plain values, and how one becomes a Discord message."""
