"""Ultimate noughts and crosses, on nine small boards, and a neural network that learns it."""
