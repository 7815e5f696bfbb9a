"""Every group up to order 64: how the list is built, stored and named."""
