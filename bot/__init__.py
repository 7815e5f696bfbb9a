"""The Discord client, the session service and the command line."""
