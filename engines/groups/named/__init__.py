"""Builds the tables of groups that are given by a name, an operation or generators."""
