"""From whatever a person pasted to a `Table`."""
