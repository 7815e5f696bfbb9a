"""Group tables: reading them, completing them, and explaining and marking the result."""
