"""Records, ratings and leaderboards on Discord."""
