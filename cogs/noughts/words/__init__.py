"""Noughts and crosses in words."""

from cogs.noughts.words.board import explain, place
from cogs.noughts.words.brain import (
    curve_key,
    describe_curve,
    describe_ratings,
    hunch,
    percent,
    ratings_key,
    rule_summary,
)
from cogs.noughts.words.remarks import remark

__all__ = [
    "curve_key",
    "describe_curve",
    "describe_ratings",
    "explain",
    "hunch",
    "percent",
    "place",
    "ratings_key",
    "remark",
    "rule_summary",
]
