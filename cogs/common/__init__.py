"""What every feature shares: screens, component ids, pictures and replies."""
