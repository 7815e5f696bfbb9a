"""What a search has found out about the completions of a table."""

from dataclasses import dataclass, field
from typing import Final

from engines.groups.table import Grid

MAX_EXAMPLES: Final = 24


@dataclass
class Findings:
    """A search adds to this as it goes, so nothing is lost when its time runs out."""

    examples: dict[Grid, str] = field(default_factory=dict)
    """Different completions, each with the name of its group."""
    count: int = 0
    groups: list[str] = field(default_factory=list)
    """The name of each group that is known to fit."""
    all_groups: bool = False
    """Whether every other group is known not to fit."""
    exact: bool = False
    """Whether `count` is all the completions there are."""
    common: Grid | None = None
    """The cells that all completions share, once the count is exact."""

    def add(self, completion: Grid, name: str) -> None:
        self.examples[completion] = name
        self.count, self.groups = len(self.examples), list(dict.fromkeys(self.examples.values()))
