"""Rules, bots and solvers. Nothing here knows of Discord, SQL or asyncio."""
