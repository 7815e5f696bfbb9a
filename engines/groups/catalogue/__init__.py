"""Every group up to order 64: how the list is stored, and how a group is named."""
