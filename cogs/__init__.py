"""Slash commands, components and pictures: one package or module for each feature."""
