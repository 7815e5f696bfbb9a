"""Every SQL statement, grouped by the tables that it uses."""
