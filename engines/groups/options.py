"""The options that commands offer. They are in a file of their own so as not to load NumPy."""

from enum import StrEnum


class Labels(StrEnum):
    """Whether a label such as `ab` means a times b."""

    AUTO = "auto"
    """`ab` means a times b if the table can be completed that way."""
    WORDS = "words"
    PLAIN = "plain"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
