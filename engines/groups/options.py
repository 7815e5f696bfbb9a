"""The choices that commands offer, apart so that offering them does not load NumPy."""

from enum import StrEnum


class Labels(StrEnum):
    """Whether a label such as `ab` means a times b."""

    AUTO = "auto"
    """It does if the table can be completed that way."""
    WORDS = "words"
    PLAIN = "plain"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
