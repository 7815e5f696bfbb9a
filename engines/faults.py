"""The base of the engines' errors. Each holds facts, from which `bot/words` makes a sentence."""

from enum import Enum
from functools import partial
from typing import Any


class Fault(ValueError):
    """`kind` says what is wrong, and `values` hold whatever a sentence about it needs."""

    def __init__(self, kind: Enum, /, **values: Any) -> None:
        super().__init__(kind, values)
        self.kind, self.values = kind, values

    def __str__(self) -> str:
        return f"{self.kind.name} {self.values}" if self.values else self.kind.name

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes send faults back, and an exception's own pickling drops keywords.
        return partial(type(self), self.kind, **self.values), ()
