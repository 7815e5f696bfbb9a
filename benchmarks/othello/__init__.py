"""The figures in docs/othello.md."""
