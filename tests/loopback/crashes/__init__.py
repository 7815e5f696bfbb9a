"""Killing the bot at random moments, and auditing what it leaves."""
