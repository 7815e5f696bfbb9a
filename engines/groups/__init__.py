"""Group tables."""
