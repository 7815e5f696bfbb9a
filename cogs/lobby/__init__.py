"""The server's lobby, where people meet, and the welcome that sets it up."""
