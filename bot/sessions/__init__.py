"""Games in progress: who sits where, whose turn it is, and what is due. Nothing of Discord."""
