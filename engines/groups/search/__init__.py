"""The searches that find and count the completions of a table."""
