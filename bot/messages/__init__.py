"""Live messages: those that the bot keeps up to date, such as boards and daily posts."""
