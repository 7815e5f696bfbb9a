"""Compiled loops for bulk training."""
