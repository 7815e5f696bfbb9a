"""Talking to Discord's API: rate limits, shards and command sync."""
