"""Turns whatever a person typed or pasted into a `GroupTable`. `reader.py` is the way in."""
