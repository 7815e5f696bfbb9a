"""The SQLite file: its migrations, and every statement that reads or writes it."""
