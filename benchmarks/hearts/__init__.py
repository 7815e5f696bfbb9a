"""Benchmarks of the Hearts rules and players."""
