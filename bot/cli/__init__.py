"""The `parlour` command, one module for each family of subcommands."""
