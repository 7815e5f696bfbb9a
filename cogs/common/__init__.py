"""What every cog is built from: its base class, the click router, replies and checks."""
