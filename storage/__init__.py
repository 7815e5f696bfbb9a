"""The database, in SQLite or PostgreSQL: its drivers, migrations and every SQL statement."""
