"""Proofs, hints, marks and puzzles, as facts. The tutor's words put them into sentences."""
