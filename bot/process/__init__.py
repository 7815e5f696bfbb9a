"""Starting and stopping the process, and its logs, metrics and periodic jobs."""
