"""The settings that people and servers choose, kept in memory beside the database."""
