"""From whatever a person pasted to a `GroupTable`."""
