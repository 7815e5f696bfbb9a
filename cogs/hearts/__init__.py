"""Hearts on Discord."""
