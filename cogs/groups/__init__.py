"""Group tables on Discord."""
