"""The `learner` level's model of how people pass and play."""
