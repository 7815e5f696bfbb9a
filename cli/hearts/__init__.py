"""`parlour hearts`: the adviser for a game that is played elsewhere."""
