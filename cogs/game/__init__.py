"""`/game`: the commands that work on a game of any kind."""
