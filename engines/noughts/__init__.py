"""Noughts and crosses."""

from engines.noughts.learner import Learner

__all__ = ["Learner"]
