"""Noughts and crosses, its Ultimate variant, and the players that learn them."""

from engines.noughts.learner import Learner, UltimateLearner

__all__ = ["Learner", "UltimateLearner"]
