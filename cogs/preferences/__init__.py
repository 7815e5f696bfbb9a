"""`/me` and `/settings`."""
