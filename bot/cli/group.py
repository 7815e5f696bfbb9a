"""`parlour group`."""


def group() -> None:
    """Complete group tables."""
