"""The `parlour` command. It is the top layer, so it may import from every other."""
