"""The figures in docs/engines/othello.md."""
