"""`parlour othello`: the engine, the solver and reviews."""
