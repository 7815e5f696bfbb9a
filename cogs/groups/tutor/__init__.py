"""The tutor's pages. They are made in a worker process, so nothing here imports discord.py."""
