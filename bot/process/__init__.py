"""The process's life: starting, logging, regular chores, health and closing."""
